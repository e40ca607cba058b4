"""Bytes on disk: archives, text, delimited tables and workbooks."""
