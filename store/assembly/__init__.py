"""Turns the records that readers give into one checked game."""
