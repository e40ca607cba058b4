"""The line-up builder."""
