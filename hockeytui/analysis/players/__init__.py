"""Skaters, one at a time."""
