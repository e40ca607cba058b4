"""Every kind of table that can be imported."""

from store.readers import birth_dates as people
from store.readers.club import club_csv
from store.readers.dense import big_data_cup
from store.readers.dense import irl_dk_csv as irl_dk
from store.readers.nhl import shift_chart as nhl_shift_chart
from store.readers.scrapers import chickenstats, hockey_scraper, hockeyr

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
