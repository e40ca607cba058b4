"""The mathematics: arrays and frames in, arrays and frames out. No SQL and no UI."""
