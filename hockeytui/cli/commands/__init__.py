"""A module for each command. It defines `HELP`, `add_arguments(parser)`, `run(db, args)`, and `TAKES`: the
filters and settings that it accepts.
"""
