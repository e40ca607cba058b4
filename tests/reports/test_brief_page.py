"""One brief gives the command's text, the printed page and Python's tables."""

import pandas as pd
from lxml import html

from hockeytui.api.card import Card
from hockeytui.core.brief import Brief, Figure, Listing
from hockeytui.core.charts import Ranking

NAME = "<b>[red]Ek"
ROWS = pd.DataFrame({"label": [NAME, "Vik", "Alm"], "toi_seconds": [1200.0, 90, 30], "cf_pct": float("nan")})
BARS = pd.DataFrame({"label": [NAME], "value": [1.0], "text": ["1"], "tip": [NAME]})
BRIEF = Brief(
    NAME,
    ["2030-31", ""],
    [f"{NAME} played most."],
    [Listing("skaters", "Skaters", ROWS, list(ROWS), most_rows=2), Figure(Ranking(NAME, "", BARS), "drawn")],
    ["A caveat."],
)


def test_the_page_has_minutes_and_keeps_names_as_text():
    page = html.fromstring(Card(BRIEF, {}).to_html())
    assert page.xpath("//td/text()") == [NAME, "20", "Vik", "1.5"]
    assert page.xpath("//h1/text()") == [NAME] and page.xpath("//footer/p/text()") == ["A caveat."]
    assert page.xpath("//svg") and not page.xpath("//b | //script")


def test_the_text_has_the_same_parts_and_python_every_row():
    text = str(Card(BRIEF, BRIEF.tables))
    assert f"{NAME} played most." in text and "drawn" in text and "Alm" not in text
    assert len(BRIEF.tables["skaters"]) == 3
