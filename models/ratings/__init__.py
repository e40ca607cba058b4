"""Adjusted ratings, chemistry and forecasts at 5v5, in goals per 60. docs/forecasts.md has the method."""
