"""Every kind of table and of JSON that can be imported. The first that recognises a file reads it."""

from store.files.tables.layout import Layout
from store.readers import birth_dates, schedule_sheet
from store.readers.club import club_csv
from store.readers.dense import big_data_cup, irl_dk_csv
from store.readers.hockeytech import replies as hockeytech
from store.readers.nhl import replies, shift_chart
from store.readers.scrapers import chickenstats, hockey_scraper, hockeyr

LAYOUTS: list[Layout] = [
    hockey_scraper.EVENTS,
    hockey_scraper.SHIFTS,
    hockeyr.HOCKEYR,
    hockeyr.SPORTSDATAVERSE,
    chickenstats.LAYOUT,
    shift_chart.LAYOUT,
    irl_dk_csv.LAYOUT,
    *big_data_cup.LAYOUTS,
    club_csv.LAYOUT,
    birth_dates.LAYOUT,
    schedule_sheet.LAYOUT,
]
JSON_FORMATS = [*replies.FORMATS, *hockeytech.FORMATS]
