"""Goalies."""
