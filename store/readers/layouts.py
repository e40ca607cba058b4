"""Every kind of table that can be imported."""

from store.readers import (
    big_data_cup,
    chickenstats,
    club_csv,
    hockey_scraper,
    hockeyr,
    irl_dk,
    nhl_shift_chart,
    people,
)

LAYOUTS = [
    hockey_scraper.EVENTS,
    hockey_scraper.SHIFTS,
    hockeyr.HOCKEYR,
    hockeyr.SPORTSDATAVERSE,
    chickenstats.LAYOUT,
    nhl_shift_chart.LAYOUT,
    irl_dk.LAYOUT,
    *big_data_cup.LAYOUTS,
    club_csv.LAYOUT,
    people.LAYOUT,
]
