"""The application: command line, fitting engine, queries, screens and reports."""

__version__ = "0.1.0"
