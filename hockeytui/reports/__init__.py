"""Writes tables to files."""

FORMATS = ("csv", "json", "md", "html", "xlsx")
STANDARD_OUTPUT = "-"  # in place of a file or a folder
