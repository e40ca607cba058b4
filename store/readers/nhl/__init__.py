"""The NHL's own replies and reports."""
