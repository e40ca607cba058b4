"""Skaters together: pairs, lines and units."""
