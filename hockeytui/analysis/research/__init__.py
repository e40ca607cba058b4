"""The papers' experiments, and what the models learned."""
