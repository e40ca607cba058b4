"""The tables that scrapers make of the NHL's games."""
