"""The terms of columns that many subjects have."""
