"""Shots and their expected goals."""
