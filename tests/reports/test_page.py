"""The HTML report: its charts as written, and its tables in a real browser."""

import os
import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from lxml import html

from hockeytui.core.filters import Filters
from hockeytui.core.glossary import term
from hockeytui.core.library import Library
from hockeytui.core.table import DEFAULT_TABLES, get_table, table_names
from hockeytui.reports.write import write_report
from tests.leagues import ONE_GAME, export, import_league, run

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def page_of(db, folder, *flags):
    run(db, "--export", folder, "--format", "html", *flags)
    page = html.parse(folder / "report.html").getroot()
    for chart in page.xpath("//svg"):
        assert not re.search(r"\b(nan|inf)\b", html.tostring(chart, encoding="unicode"))
    return page


def charts(page):
    return {figure.findtext(".//h3"): figure for figure in page.xpath("//figure")}


def test_the_page_needs_no_other_file(small_db, tmp_path):
    page = page_of(small_db, tmp_path)
    assert [h2.text for h2 in page.xpath("//h2")][:-1] == [get_table(name).title for name in DEFAULT_TABLES]
    assert all(link.startswith("#") for _, _, link, _ in page.iterlinks())
    assert not re.search("https?:", html.tostring(page, encoding="unicode"))


def test_charts_draw_the_table_s_figures(small_db, tmp_path):
    drawn = charts(page_of(small_db, tmp_path))
    players = export(small_db, "players")
    best = players[players["group"] == "defence"].nlargest(12, "direct_impact")
    chart = drawn["Defence by direct impact"]
    assert [text.text for text in chart.xpath(".//text[title]")] == list(best["label"] + " " + best["team"])
    widths = np.array(chart.xpath(".//rect/@width"), float)
    assert widths / widths[0] == pytest.approx(best["direct_impact"] / best["direct_impact"].max(), abs=1e-3)
    assert len(drawn["Best and worst forward pairs, by forecast"].find_class("range")) == 14
    assert "Who plays with whom" not in drawn


def test_a_team_s_page_has_its_grid(small_db, tmp_path):
    page = page_of(small_db, tmp_path, "--team", "ald")
    assert page.findtext(".//h1") == "ALD · Simulated 2030-31"
    pair = export(small_db, "pairs", "--team", "ALD").nlargest(1, "toi_seconds").iloc[0]
    minutes, net = f"{pair.toi_seconds / 60:.0f}", term("impact_net").show(pair.impact_net)
    cells = charts(page)["Who plays with whom"].xpath(".//rect")
    both = [
        cell for cell in cells if pair.player1 in cell.text_content() and pair.player2 in cell.text_content()
    ]
    assert {cell.getnext().text for cell in both} == {minutes, net}


@pytest.mark.parametrize(
    "flags", [["--model", "plus-minus"], ["--min-toi", "9999"], ["--strength", "sh", "--team", "ALD"]]
)
def test_thin_data_still_makes_a_page(one_game_db, tmp_path, flags):
    db = shutil.copy(one_game_db, tmp_path / "copy.db")
    assert len(page_of(db, tmp_path, *flags).xpath("//table")) == len(DEFAULT_TABLES)


def test_a_season_without_shifts_has_direct_impact_only(tmp_path):
    import_league(replace(ONE_GAME, games_per_team=2), tmp_path / "whole.db")
    run(tmp_path / "plays.db", "import", *tmp_path.glob("*/*_plays.json"))
    page = page_of(tmp_path / "plays.db", tmp_path)
    assert "Forwards by direct impact" in charts(page) and "Forwards by adjusted rating" not in charts(page)
    assert "Partial data: no ice time." in page.text_content()


def test_charts_take_categories_and_gaps(small_db, tmp_path):
    library = Library(small_db)
    players = get_table("players").build(library, Filters()).astype({"label": "category"})
    players = players.assign(team=players["team"].where(players.index > 0))
    [file] = write_report(library, Filters(), {"some view": players}, tmp_path, "html")
    assert players["label"][0] in charts(html.parse(file))["Forwards by direct impact"].text_content()


def test_every_quick_table_goes_on_a_page(db_copy, tmp_path):
    names = [name for name in table_names() if name not in ("backtest", "rounds", "salaries")]
    page = page_of(db_copy, tmp_path, *(f"--table={name}" for name in names))
    assert len(page.xpath("//table")) == len(names)


_READER = """
const seen = [];
const look = () => seen.push(["td", "output"].map((tag) => document.querySelector(tag).textContent));
const type = (box, text) => {
  Object.assign(document.querySelectorAll("input")[box], { value: text })
    .dispatchEvent(new Event("input", { bubbles: true }));
  look();
};
const press = (selector) => { document.querySelector(selector).click(); look(); };
press("th:nth-child(3) button");
press("th:nth-child(3) button");
press(".more");
type(1, "200");
type(0, "12345 leo");
document.title = seen.flat().join("|");
"""


@pytest.mark.skipif(not BROWSER, reason="needs Chromium or Chrome")
def test_thirteen_thousand_rows_sort_and_filter_in_a_browser(small_db, tmp_path):
    number = np.arange(13_000)
    frame = pd.DataFrame({"name": [f"<b>Léo {n}" for n in number], "toi_seconds": number * 1.0})
    frame["impact_net"] = np.where(number > 0, (number - 6000) / 7, np.nan)
    [file] = write_report(Library(small_db), Filters(), {"many": frame}, tmp_path, "html")
    # The page's own policy stays in force: it does not govern a script that comes before it.
    reader = f"<head><script>addEventListener('load', () => {{{_READER}}})</script>"
    file.write_text(file.read_text("utf-8").replace("<head>", f"<meta charset=utf-8>{reader}"), "utf-8")
    quiet = "gpu quic background-networking component-update sync"
    command = [BROWSER, "--headless", "--no-first-run", *(f"--disable-{what}" for what in quiet.split())]
    command += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command += [f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", file.as_uri()]
    shown = subprocess.run(command, capture_output=True, check=True, timeout=120, encoding="utf-8").stdout
    assert html.fromstring(shown).findtext(".//title").split("|") == [
        *("<b>Léo 12999", "25 of 13,000 rows"),
        *("<b>Léo 1", "25 of 13,000 rows"),  # the unknown value goes last either way
        *("<b>Léo 1", "225 of 13,000 rows"),
        *("<b>Léo 12000", "25 of 1,000 rows"),
        *("<b>Léo 12345", "1 of 1 rows"),
    ]
