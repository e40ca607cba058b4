"""Downloads games from the NHL. `season.fetch_season` is the way in."""
