"""One game from all its records. The result does not depend on the order in which they arrived."""

from collections import Counter

from store.assembly.events import build_events
from store.assembly.goalies import find_goalies
from store.assembly.ice_time import ESTIMATED, SHIFTS, best_ice_time
from store.assembly.plays import face_the_attack, ordered_plays, settle_teams
from store.assembly.result import decide, stated_result
from store.assembly.roster import add_players_of_plays, merge_rosters
from store.assembly.shifts import Spells
from store.assembly.shootout import split_shootout
from store.assembly.stints import Timeline
from store.game import MAX_PLAYERS, UNKNOWN, Appearance, Game
from store.labels import NHL
from store.record import GOAL, MARKERS, GameRecord, Person

# Sources of one game differ by a few rows; one that is shorter than this was cut off.
NEARLY_ALL = 0.9
# Below this share of plays with known line-ups, a game counts as partial.
_WELL_COVERED = 0.95
# Sound shifts disagree with the reported manpower at a play or two in 100; a cut chart, at many.
_ILL_MATCHED, _FEW_PLAYS = 0.15, 10
_PERIODS = 3


def assemble(records: list[GameRecord]) -> Game:
    """The best plays and the best ice time on offer. Mends the records' plays in place."""
    records = sorted(records, key=lambda record: (-record.priority, record.source))
    usable = [record for record in records if not record.problem]
    problems = [record.problem for record in records if record.problem]
    game = Game(
        date=next((record.date for record in records if record.date), None),
        home=next((record.home for record in records if record.home), ""),
        away=next((record.away for record in records if record.away), ""),
        sources=", ".join(record.source for record in usable),
        status="skipped",
        reason="",
        has_shifts=any(record.shifts for record in usable),
    )
    main = _fullest(usable)
    gaps = _fill(game, main, usable) if main else ["no plays"]
    if game.events:
        game.status = "partial" if gaps else "complete"
    game.reason = "; ".join(gaps + problems) if gaps else ""
    return game


def _fullest(records: list[GameRecord]) -> GameRecord | None:
    """The first record that has nearly as many actions as any."""
    counts = [sum(play.type not in MARKERS for play in record.plays) for record in records]
    enough = max(NEARLY_ALL * max(counts, default=0), 1)
    return next((record for record, rows in zip(records, counts, strict=True) if rows >= enough), None)


def _fill(game: Game, main: GameRecord, records: list[GameRecord]) -> list[str]:
    """Add players, events and stints to the game, and return what it still lacks."""
    repairs = Counter(main.repairs)
    people = merge_rosters(records)
    settle_teams(main.plays, people, repairs)
    plays, shootout = split_shootout(main)
    plays = ordered_plays(plays, repairs)
    add_players_of_plays(people, plays, repairs)
    face_the_attack(plays, main.frame, repairs)
    spells, toi_source = best_ice_time(main, records, (game.home, game.away), plays, people, repairs)
    find_goalies(people, spells, plays, repairs)
    appearances = _appearances(people, spells if toi_source == SHIFTS else None)
    if len(appearances) > MAX_PLAYERS:
        return [f"{len(appearances)} players, where a game can hold {MAX_PLAYERS}"]

    timeline = Timeline(spells, plays, appearances)
    timeline.restore_goalies(plays, repairs)
    events, agreement = build_events(plays, timeline, {row.player_id: row.slot for row in appearances})
    goals = Counter(event.home for event in events if event.type == GOAL)
    game.appearances, game.events, game.stints = appearances, events, timeline.stints
    game.toi_source = toi_source if timeline.stints else ""
    game.home_goals, game.away_goals = goals[1], goals[0]
    scored = [play for play in plays if play.type == GOAL]
    game.winner, game.decided_in = decide(main, scored, shootout, stated_result(records))
    # On-ice lists are no check on an estimate that was made from them.
    if toi_source != ESTIMATED or not any(play.home_on_ice for play in plays):
        game.manpower_checked, game.manpower_agreed = agreement.total(), agreement[True]
    game.repairs = dict(sorted((+repairs).items()))

    gaps = []
    if main.league == NHL and plays and plays[-1].period < _PERIODS:
        gaps.append(f"the plays stop in period {plays[-1].period}")
    if len(events) > _FEW_PLAYS and all(event.x is None for event in events):
        gaps.append("no play has a location" + (" (`xCoord`, `yCoord`)" if main.league == NHL else ""))
    if not timeline.stints:
        return [*gaps, "no usable shifts" if game.has_shifts else "no shifts"]
    placed = [event.stint != UNKNOWN for event in events if event.type not in MARKERS]
    if toi_source == SHIFTS and agreement[False] > max(_FEW_PLAYS, _ILL_MATCHED * agreement.total()):
        gaps.append(
            f"the shifts disagree with the manpower at {agreement[False]} of {agreement.total()} plays"
        )
    if sum(placed) < _WELL_COVERED * len(placed):
        gaps.append(f"line-ups are known for {sum(placed)} of {len(placed)} plays")
    return gaps


def _appearances(people: dict[str, Person], spells: Spells | None) -> list[Appearance]:
    shifts: Counter[str] = Counter()
    for (player, _), spans in (spells or {}).items():
        shifts[player] += len(spans)
    placed = sorted((p for p in people.values() if p.home is not None), key=lambda p: (not p.home, p.id))
    return [
        Appearance(
            slot,
            person.id,
            person.name,
            bool(person.home),
            person.position,
            person.number if person.number is not None and 0 <= person.number < 1000 else None,
            person.shoots,
            shifts[person.id] if spells else None,
        )
        for slot, person in enumerate(placed)
    ]
