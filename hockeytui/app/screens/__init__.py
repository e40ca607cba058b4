"""`NAME_screen.py` defines `create`, and is loaded when it is first opened.

A main screen's `create` takes nothing. A card's takes its link: see `hockeytui.app.links`.
"""
