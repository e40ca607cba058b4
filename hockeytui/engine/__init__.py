"""Fits what is missing or stale, in this process or in one of its own."""
