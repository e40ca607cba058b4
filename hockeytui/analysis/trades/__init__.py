"""Trades: what each side gains, and who would fill a hole."""
