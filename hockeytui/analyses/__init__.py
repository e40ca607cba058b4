"""Things that the engine fits and stores besides the metrics. Each module defines `STEP`."""
