"""Every kind of table that can be imported."""

from store.readers import big_data_cup, club_csv, hockey_scraper, hockeyr, irl_dk

LAYOUTS = [
    hockey_scraper.EVENTS,
    hockey_scraper.SHIFTS,
    hockeyr.HOCKEYR,
    hockeyr.SPORTSDATAVERSE,
    irl_dk.LAYOUT,
    *big_data_cup.LAYOUTS,
    club_csv.LAYOUT,
]
