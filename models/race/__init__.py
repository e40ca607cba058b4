"""The rest of a season, played out many times: its games, its playoff places and its series."""
