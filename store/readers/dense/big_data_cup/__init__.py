"""The dense feed of the Big Data Cup, tracked by Stathletes: every year's events, and shifts from 2024."""

from store.readers.dense.big_data_cup import events, shifts

LAYOUTS = (*events.LAYOUTS, *shifts.LAYOUTS)
