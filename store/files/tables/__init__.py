"""The one place where text becomes a table, however a person or a spreadsheet saved it."""
