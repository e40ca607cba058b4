"""Whether a metric repeats, and whether it predicts goals that it has not seen."""
