"""The one door: Python programs and the commands both ask through `database.Database`."""
