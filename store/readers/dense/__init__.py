"""Feeds with passes."""
