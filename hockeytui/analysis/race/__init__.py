"""The season ahead: its schedule, the playoff race and series."""
