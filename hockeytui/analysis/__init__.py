"""A folder for each subject, with its tables, stored steps, terms, charts and cards."""
