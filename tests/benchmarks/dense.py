"""A simulated dense season, in hockeytui's own CSV. Its plays are random: only its size means anything."""

import numpy as np
import pandas as pd

from tests.benchmarks.measuring import measure, report

GAMES, EVENTS_A_PERIOD, TEAMS, SHIFT_SECONDS = 1271, 1181, 31, 40
# With the attempt, which is a shot or a goal, these make 27 actions.
EVENTS = [
    "goal",
    "shot",
    "faceoff",
    "penalty",
    *(f"action {letter}" for letter in "abcdefghijklmnopqrstuvwx"),
]
SHARES = np.array([6, 110, 60, 8, *(1000 / np.arange(1, 25))])


def simulated_game(number, random):
    teams = random.choice(TEAMS, 2, replace=False)
    period = np.repeat([1, 2, 3], EVENTS_A_PERIOD)
    clock = np.sort(random.uniform(0, 1200, (3, EVENTS_A_PERIOD))).ravel().round(1)
    side = np.cumsum(random.random(len(period)) < 0.3) % 2
    # Each 40 seconds, each side sends out one of four lines and one of three pairs.
    starts = np.arange(0, 1200, SHIFT_SECONDS)
    lines, pairs = (random.integers(0, count, (2, 3, len(starts), 1)) for count in (4, 3))
    slots = np.concatenate([3 * lines + np.arange(3), 12 + 2 * pairs + np.arange(2)], axis=3)
    turn = np.minimum(clock // SHIFT_SECONDS, len(starts) - 1).astype(int)
    actor = slots[side, period - 1, turn, random.integers(0, 5, len(period))]
    event = random.choice(EVENTS, len(period), p=SHARES / SHARES.sum())
    x = np.where(
        np.isin(event, EVENTS[:2]), random.uniform(30, 88, len(period)), random.uniform(-99, 99, len(period))
    )
    plays = {"period": period, "clock": clock, "side": side, "slot": actor, "event": event}
    plays |= {"x": x.round(1), "y": random.uniform(-42, 42, len(period)).round(1)}
    side, period, turn, _ = np.indices(slots.shape).reshape(4, -1)
    shifts = {"period": period + 1, "clock": starts[turn], "end": starts[turn] + SHIFT_SECONDS, "side": side}
    rows = pd.concat([pd.DataFrame(plays), pd.DataFrame(shifts | {"slot": slots.ravel(), "event": "shift"})])
    side, slot = rows.pop("side").to_numpy(), rows.pop("slot").to_numpy()
    return rows.assign(
        game_id=number,
        home_team=f"T{teams[0]}",
        away_team=f"T{teams[1]}",
        team=np.array(["home", "away"])[side],
        player=100 * (teams[side] + 1) + slot,
        position=np.where(slot < 12, "F", "D"),
    )


def dense_season(_, scratch):
    """One simulated dense season of 4.5 million events with 27 actions"""
    folder, random, db = scratch / "dense", np.random.default_rng(0), scratch / "dense.db"
    folder.mkdir()
    for number in range(1, GAMES + 1):
        simulated_game(number, random).to_csv(folder / f"{number}.csv", index=False)
    imported, fitted = measure(db, "import", folder, "--season", "2030-31"), measure(db, "fit")
    report("import", imported)
    report("default fit", fitted)
    report("together", imported.then(fitted), "180 s, 4,000 MB")
    report("database", f"{db.stat().st_size / 1e6:.0f} MB")
