"""A match-up leads with what is known: who really faces whom, special teams and form."""

import pytest

import hockeytui
from hockeytui.analysis.pairs.splits import by_opponent
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library


def test_shares_against_the_top_forward_equal_a_count_game_by_game(small_db):
    db = hockeytui.open(small_db)
    centre = db.matchup("BRH", "ALD").tables["home_deployment"].iloc[0]
    players = db.table("players").set_index("player_id")
    games = db.table("player-games", strength="5v5")
    games["usual"] = games["player_id"].map(players["toi_seconds"] / players["games"])
    own = games[games["player_id"] == centre["led_by_id"]]
    library = Library(small_db)
    for venue, played in own.groupby("venue"):
        faced = whole = 0
        for game in played.itertuples():
            theirs = games.query("game_id == @game.game_id and team != 'ALD' and group == 'forwards'")
            top = theirs.nlargest(1, "usual").iloc[0]
            met = by_opponent(
                library, Filters(strength="5v5", start=game.date, end=game.date), [game.player_id]
            )
            faced += met["toi_seconds"][met["opponent_id"] == top["player_id"]].sum()
            whole += top["toi_seconds"]
        assert centre[f"{venue}_share_pct"] == pytest.approx(100 * faced / whole)


def test_the_page_has_what_is_known_and_python_keeps_the_forecasts(small_db):
    db = hockeytui.open(small_db)
    card = db.matchup("BRH", "ALD")
    states = card.tables["form"].set_index("team")
    league = db.table("teams", strength="5v5").set_index("team").loc[states.index]
    lately = db.table("teams", strength="5v5", last=10).set_index("team").loc[states.index]
    assert states["form_xgf_pct"].tolist() == pytest.approx(lately["xgf_pct"].tolist())
    page = card.to_html()
    assert f"BRH&#39;s power play ({league['pp_pct']['BRH']:.1f}%" in page
    assert f"ALD&#39;s kill ({league['pk_pct']['ALD']:.1f}%" in page
    assert "ALD against the top forward" in page and "ALD PP, for" in page
    assert "does best" not in page and "against each" not in page
    assert {"away_matching", "home_matching", "away_forecasts", "home_forecasts"} <= set(card.tables)
