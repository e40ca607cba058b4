"""Readers of saved HockeyTech replies, the feed of the PWHL, the AHL and the junior leagues."""
