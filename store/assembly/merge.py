"""One game from all its records. The result does not depend on the order in which they arrived."""

from collections import Counter

from store.assembly.checks import Observations, failed_checks
from store.assembly.empty_nets import restore_goalies
from store.assembly.events import build_events
from store.assembly.false_advantages import mark_false_advantages
from store.assembly.goalies import find_goalies, with_starters
from store.assembly.ice_time import ESTIMATED, SHIFTS, best_ice_time
from store.assembly.line_ups import mend_line_ups, release_from_the_box
from store.assembly.locations import convert_metres, face_the_attack
from store.assembly.penalties import mark_goals_without_a_shot, settle_penalties
from store.assembly.plays import ordered_plays, settle_outcomes, settle_teams
from store.assembly.result import decide, score_of, stated_result
from store.assembly.roster import add_players_of_plays, identify_by_name, merge_rosters
from store.assembly.shifts import Spells
from store.assembly.shootout import split_shootout
from store.assembly.stints import Timeline
from store.game import MAX_PLAYERS, Appearance, Game
from store.record import GOAL, MARKERS, GameRecord, Person, Play

# Sources of one game differ by a few rows; one that is shorter than this was cut off.
NEARLY_ALL = 0.9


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
    if not game.events and (stated := stated_result(usable)):
        game.winner = stated.score.leader
        game.decided_in = stated.decided_in
        game.home_goals, game.away_goals = stated.without_shootout()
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
    """Add players, events, stints and the result to the game, and return the checks that it fails."""
    repairs = Counter(main.repairs)
    identify_by_name(records)
    people = merge_rosters(records)
    settle_teams(main.plays, people, repairs)
    as_given, shootout = split_shootout(main)
    plays = _mended_plays(as_given, main, repairs)
    add_players_of_plays(people, plays, repairs)
    spells, toi_source = best_ice_time(main, records, (game.home, game.away), plays, people, repairs)
    find_goalies(people, spells, plays, repairs)
    appearances = _appearances(people, spells if toi_source == SHIFTS else None)
    if len(appearances) > MAX_PLAYERS:
        return [f"{len(appearances)} players, where a game can hold {MAX_PLAYERS}"]

    if toi_source == SHIFTS:
        release_from_the_box(spells, plays, people, repairs)
    timeline = Timeline(spells, plays, appearances)
    lenient = any(record.keeps_overlaps for record in records)
    impossible = mend_line_ups(timeline, plays, appearances, toi_source == SHIFTS, repairs, lenient)
    slots: dict[str | None, int] = {row.player_id: row.slot for row in appearances}
    restore_goalies(timeline, plays, slots, repairs)
    mark_false_advantages(timeline, plays, repairs)
    events, compared, disagreements = build_events(plays, timeline, slots)
    game.events = events
    game.stints = timeline.stints
    game.appearances = with_starters(appearances, events, timeline.stints)
    game.toi_source = toi_source if timeline.stints else ""
    # On-ice lists are no check on an estimate that was made from them.
    if toi_source != ESTIMATED or not any(play.home_on_ice for play in plays):
        game.manpower_checked = compared
        game.manpower_agreed = compared - len(disagreements)
    game.repairs = dict(sorted((+repairs).items()))

    goals = [play for play in plays if play.type == GOAL]
    stated = stated_result(records)
    game.home_goals, game.away_goals = score_of(goals)
    game.winner, game.decided_in = decide(main, goals, shootout, stated)
    evidence = Observations(
        main=main,
        records=records,
        plays=as_given,
        goals=[play for play in as_given if play.type == GOAL],
        shootout=shootout,
        stated=stated,
        impossible=impossible,
        compared=compared,
        disagreements=disagreements,
    )
    return failed_checks(game, evidence)


def _mended_plays(as_given: list[Play], record: GameRecord, repairs: Counter[str]) -> list[Play]:
    plays = ordered_plays(as_given, repairs)
    settle_outcomes(plays, repairs)
    settle_penalties(plays, record, repairs)
    mark_goals_without_a_shot(plays, record)
    convert_metres(plays, repairs)
    face_the_attack(plays, record, repairs)
    return plays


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
            person.birth_date,
            person.starter,
        )
        for slot, person in enumerate(placed)
    ]
