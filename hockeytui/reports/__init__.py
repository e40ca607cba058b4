"""Writes tables to files."""

FORMATS = ("csv", "json", "md", "html", "xlsx")
