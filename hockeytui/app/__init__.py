"""The Textual app."""

import os

# Textual reads this when it is imported. At its usual 60, a keystroke waits for up to three frames.
os.environ.setdefault("TEXTUAL_FPS", "240")
