from store.importing.offers import decide
from store.importing.packing import Labels, pack_record
from store.record import GameRecord, Play, Shift


def club_record(source, **fields):
    return pack_record(
        GameRecord(source, "1", home="Owls", away="Foxes", default_league="Club", **fields), Labels()
    )


def test_replacing_another_game_keeps_the_undated_shifts_that_came_with_the_new_one():
    stored = club_record("csv", date="2025-01-18", plays=[Play(1, 5, "shot")])
    plays = club_record("csv", date="2025-02-20", plays=[Play(1, 9, "goal")])
    shifts = club_record("csv-shifts", shifts=[Shift("home", player, 1, 0, 40) for player in "abc"])
    assert decide([stored], [plays, shifts], replace=True).records == [plays, shifts]


def test_the_undated_shifts_of_a_refused_game_do_not_replace_the_stored_ones():
    stored = [
        club_record("csv", date="2025-01-18", plays=[Play(1, 5, "shot")]),
        club_record("csv-shifts", shifts=[Shift("home", "a", 1, 0, 30)]),
    ]
    plays = club_record("csv", date="2025-02-20", plays=[Play(1, 9, "goal")])
    shifts = club_record("csv-shifts", shifts=[Shift("home", player, 1, 0, 40) for player in "abc"])
    decision = decide(stored, [plays, shifts], replace=False)
    assert decision.records == stored
    assert len(decision.warnings) == 2
