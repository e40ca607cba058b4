"""The SQLite file: its schema, its codec, and what is kept in it."""
