"""Adjusted ratings, and the forecasts that follow from them."""
