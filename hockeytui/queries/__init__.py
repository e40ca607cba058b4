"""Questions about the database, answered as data frames. Screens and exports call the same ones."""
