"""Form: each figure over the latest games, beside its usual level. Games are given oldest first."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from hockeytui.core.charts import Curve, Curves, curves_chart
from hockeytui.core.glossary import term
from hockeytui.core.small_samples import LEAST_MINUTES
from models.season.shares import share_of

FORM_GAMES = 10
_LEAST_MINUTES = 3 * LEAST_MINUTES  # a curve of shorter stretches would show nothing but noise


class _Figure(NamedTuple):
    name: str  # its columns are form_NAME and usual_NAME
    title: str
    unit: str


_FIGURES = (
    _Figure("xgf_pct", "Share of expected goals", "xGF%"),
    _Figure("minutes", "Ice time", "min a game"),
    _Figure("gsax", "Goals saved above expected", "GSAx"),
)


def _sums(games: pd.DataFrame, *columns: str) -> tuple[pd.DataFrame, pd.Series]:
    """Over the FORM_GAMES up to each, and over as many average games. Only games that know them all count."""
    known = games[list(columns)].astype(float).dropna()
    rolling = known.rolling(FORM_GAMES).sum().dropna()
    return rolling if len(known) > FORM_GAMES else rolling.iloc[:0], FORM_GAMES * known.mean()


def rolling_share(games: pd.DataFrame) -> pd.DataFrame:
    """Where the games have `toi_seconds`, too little time has no share."""
    rolling, usual = _sums(games, "xg_for", "xg_against", *games.filter(["toi_seconds"]))
    if "toi_seconds" in rolling:
        rolling = rolling[rolling["toi_seconds"] >= 60 * _LEAST_MINUTES]
    form = share_of(rolling["xg_for"], rolling["xg_against"])
    whole = share_of(usual["xg_for"], usual["xg_against"])
    return pd.DataFrame({"form_xgf_pct": form, "usual_xgf_pct": whole}, rolling.index)


def rolling_minutes(games: pd.DataFrame) -> pd.DataFrame:
    rolling, usual = (sums["toi_seconds"] / 60 / FORM_GAMES for sums in _sums(games, "toi_seconds"))
    return pd.DataFrame({"form_minutes": rolling, "usual_minutes": usual})


def rolling_saves(games: pd.DataFrame) -> pd.DataFrame:
    rolling, usual = (sums["gsax"] for sums in _sums(games, "gsax"))
    return pd.DataFrame({"form_gsax": rolling, "usual_gsax": usual})


def form_of(games: pd.DataFrame, *figures: pd.DataFrame) -> pd.DataFrame:
    """A row for each of the games that has any of the rolling `figures`."""
    numbered = games[["game_id", "date", "opponent"]].assign(games=range(1, len(games) + 1))
    return numbered.join(pd.concat(figures, axis=1).dropna(how="all"), how="inner")


def _known(form: pd.DataFrame) -> Iterator[tuple[_Figure, pd.DataFrame]]:
    """Each figure that it has, with its rows as games, form and usual."""
    for figure in _FIGURES:
        names = {f"{kind}_{figure.name}": kind for kind in ("form", "usual")}
        rows = form.rename(columns=names).reindex(columns=["games", "form", "usual"]).dropna()
        if len(rows):
            yield figure, rows


def form_charts(form: pd.DataFrame) -> Iterator[Curves]:
    for figure, rows in _known(form):
        curves = [
            Curve(f"Last {FORM_GAMES}", rows["games"], rows["form"]),
            Curve("Usual", rows["games"], rows["usual"]),
        ]
        caption = f"Over the {FORM_GAMES} games up to each, beside the average of all the chosen games."
        yield from curves_chart(figure.title, caption, curves, "game", figure.unit, whole_x=True)


def _in_words(form: pd.DataFrame) -> str:
    """`54.1 xGF% (usually 51.0), 18.2 min a game (usually 17.5)`"""
    said = []
    for figure, rows in _known(form.tail(1)):
        latest, usual = map(term(f"form_{figure.name}").show, rows[["form", "usual"]].iloc[0])
        said.append(f"{latest} {figure.unit} (usually {usual})")
    return ", ".join(said)


def form_facts(form: pd.DataFrame) -> list[tuple[str, str]]:
    """A labelled line for a card, if there is any form."""
    return [("Form", f"last {FORM_GAMES}: {words}")] if (words := _in_words(form)) else []


def form_sentences(form: pd.DataFrame) -> list[str]:
    return [f"Last {FORM_GAMES} games: {words}."] if (words := _in_words(form)) else []
