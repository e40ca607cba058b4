"""Trades and candidates, on the small simulated league."""

from dataclasses import replace

import numpy as np
import pytest

import hockeytui
from hockeytui.analysis.ratings.stored_ratings import game_model_of
from hockeytui.analysis.trades.candidates import candidates
from hockeytui.analysis.trades.market import TeamDepth, market_of
from hockeytui.analysis.trades.needs import Need
from hockeytui.analysis.trades.outcome import PART_COLUMNS, trade_outcome
from hockeytui.analysis.trades.proposal import Offer, Trade
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from tests.leagues import run


@pytest.fixture(scope="module")
def view(small_db):
    return Library(small_db).view(Filters())


@pytest.fixture(scope="module")
def db(small_db):
    return hockeytui.open(small_db)


def by_ice_time(view, team, group):
    market = market_of(view)
    return market[(market["team"] == team) & (market["group"] == group)].sort_values("toi_seconds")[::-1]


def top(view, team, group):
    return by_ice_time(view, team, group).iloc[0]


def test_a_forward_for_a_defenceman_moves_a_spare_up_and_a_regular_out(view):
    forwards = by_ice_time(view, "ALD", "forwards").index
    defence = by_ice_time(view, "ALD", "defence").index
    chart = TeamDepth(view, "ALD")
    assert market_of(view)["group"][chart.regulars].value_counts().to_dict() == {
        "forwards": 12,
        "defence": 6,
        "goalies": 2,
    }
    newcomer = top(view, "BRH", "defence").name
    shuffle = chart.after([forwards[0]], [newcomer])
    least_used = game_model_of(view).players["hours"][defence[:6]].idxmin()
    assert (shuffle.promoted, shuffle.displaced) == ([forwards[12]], [least_used])
    assert set(shuffle.dressed) == {*chart.regulars, newcomer, forwards[12]} - {forwards[0], least_used}


def test_a_planted_edge_is_worth_its_hours_to_one_team_and_costs_the_other(small_db):
    """Everyone is average and plays alike, but one forward adds a goal per 60 at even strength."""
    view = Library(small_db).view(Filters())
    model = game_model_of(view)
    star = top(view, "BRH", "forwards").name
    for part in ("even", "pp", "pk", "penalties", "finishing", "goalie"):
        model.players[[part, f"{part}_variance"]] = 0.0
    model.players["even_hours"] = 1.0
    model.players.loc[star, ["even", "even_variance"]] = 1.0, 0.04
    trade = Trade(Offer("ALD", (top(view, "ALD", "forwards").name,)), Offer("BRH", (star,)))
    teams = trade_outcome(view, Filters(), trade, games=82).teams
    hours = 82 * 5 / 18 * (model.league["hours"] - 2 * model.league["pp_hours"])
    assert teams["trade_goals"].tolist() == pytest.approx([hours, -hours])
    doubt = np.hypot(0.2, 0.11)  # about the rating, and about its holding on a new team
    assert teams["trade_goals_low"][0] == pytest.approx(hours * (1 - 1.645 * doubt), rel=1e-3)
    assert teams["trade_wins"][0] == pytest.approx(hours / (2 * model.league["goals"]))


def test_the_parts_add_up_and_the_best_candidate_gives_the_same_trade(db, view):
    leaving = top(view, "ALD", "defence")["label"]
    found = db.trade(f"ald:{leaving}").tables["candidates"]
    assert set(found["position"]) == {"D"}
    assert set(found["team"]) == {"BRH", "CHB", "DUN"}
    assert found["trade_goals"].is_monotonic_decreasing
    best = found.iloc[0]
    teams = db.trade(f"ALD:{leaving}", f"{best['team']}:{best['player_id']}").tables["teams"]
    assert teams["trade_goals"][0] == pytest.approx(best["trade_goals"])
    assert teams[PART_COLUMNS].sum(axis=1).tolist() == pytest.approx(teams["trade_goals"].tolist())
    assert teams["games"].tolist() == [20, 20]


def test_goalies_share_the_games_and_change_only_goaltending(db, view):
    season = view.season
    teams = season.game_teams[season.stints["game"]]
    guarded = (teams == "ALD") & season.stints[["away_goalie", "home_goalie"]].to_numpy()
    in_net = season.stints["seconds"] @ guarded.any(axis=1)
    assert by_ice_time(view, "ALD", "goalies")["toi_seconds"].sum() == pytest.approx(in_net)
    sides = (f"{team}:{top(view, team, 'goalies')['label']}" for team in ("ALD", "BRH"))
    teams = db.trade(*sides).tables["teams"]
    assert teams["trade_goalie"].tolist() == pytest.approx(teams["trade_goals"].tolist())
    assert teams["trade_goals"].all()


def test_candidates_meet_every_limit(small_db, tmp_path):
    view = Library(small_db).view(Filters())
    market = market_of(view)
    market["age"] = 20 + market.index % 15
    market["shoots"] = np.where(market.index % 2, "L", "R")
    pay = 1_000_000 * (1 + market.index % 5)
    market[["player_id"]].assign(salary=pay).to_csv(tmp_path / "pay.csv", index=False)
    filters = Filters(salaries=str(tmp_path / "pay.csv"), min_toi=250)
    need = Need.of({"position": "forwards", "shoots": "L", "min_age": 22, "max_age": "30", "max_salary": 3})
    wanted = market[pay <= 3e6].query(
        "team != 'ALD' and group == 'forwards' and shoots == 'L' and 22 <= age <= 30 and toi_seconds >= 15000"
    )
    assert len(wanted) > 1
    assert set(candidates(view, filters, Offer("ALD"), need, 82)["player_id"]) == set(wanted["player_id"])
    assert candidates(view, replace(filters, min_toi=1e6), Offer("ALD"), need, 82).empty


def test_mistakes_name_their_cause(db, view):
    theirs = top(view, "BRH", "forwards")["label"]
    goalies = ",".join(by_ice_time(view, "ALD", "goalies")["label"])
    for sides, options, cause in (
        ((f"ALD:{theirs}", "CHB"), {}, "last played for BRH, not ALD"),
        (("BRH", f"BRH:{theirs}"), {}, "needs two teams"),
        (("ALD:", "BRH:"), {}, "Neither side"),
        ((f"ALD:{goalies}", "BRH"), {}, "leave ALD with no goalies"),
        (("ALD", f"BRH:{theirs}"), {"shoots": "L"}, "one side only"),
        (("ALD",), {"max_salary": 3}, "--salaries"),
        (("ALD",), {"position": "wing"}, "not one of"),
        (("ALD",), {"max_age": "young"}, "not a plain number"),
        (("ALD",), {"games": 0}, "above 0"),
    ):
        with pytest.raises(ValueError, match=cause):
            db.trade(*sides, **options)


def test_the_command_prints_and_writes_the_trade(small_db, db, view, tmp_path, capsys):
    sides = "ALD:", f"BRH:{top(view, 'BRH', 'forwards')['label']}"
    goals = db.trade(*sides, games=82).tables["teams"]["trade_goals"][0]
    run(small_db, "trade", *sides, "--games", 82, "--html", tmp_path / "trade.html")
    sentence = f"ALD {'gains' if goals > 0 else 'loses'} {abs(goals):.1f} goals"
    assert sentence in capsys.readouterr().out
    assert sentence in (tmp_path / "trade.html").read_text(encoding="utf-8")
