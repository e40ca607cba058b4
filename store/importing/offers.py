"""Decides which records a game keeps when new ones are offered, and says why."""

from dataclasses import dataclass, field
from pathlib import PurePath

from store.assembly.merge import NEARLY_ALL
from store.importing.packing import Billing, PackedRecord
from store.record import MARKERS, GameRecord, decode

# Two accounts of one game share most of their plays. Two games share a few opening faceoffs.
_ENOUGH_TO_JUDGE = 20
_LEAST_SHARED = 0.2
_OVERRIDE = "`hockeytui import --replace`"


@dataclass
class Decision:
    kept: dict[str, PackedRecord]  # by source
    replaced: bool = False
    refused: bool = False  # another game was offered under this id
    warnings: list[str] = field(default_factory=list)

    @property
    def records(self) -> list[PackedRecord]:
        return [self.kept[source] for source in sorted(self.kept)]


def decide(stored: list[PackedRecord], offered: list[PackedRecord], replace: bool) -> Decision:
    """A source's new record replaces its old one, as leagues correct their data, unless play would be lost.

    With `replace` the offer wins regardless, though never an unreadable one.
    """
    decision = Decision({record.source: record for record in stored})
    taken: dict[str, PackedRecord] = {}
    intruder = None if replace else _intruder(stored, offered)
    for record in sorted(offered, key=lambda one: (one.size, one.digest), reverse=True):
        if rival := _other_game(record, list(taken.values())):
            _refuse(decision, record, f"{_name(rival)} has {rival.billing} under that id")
        elif intruder and _may_belong_to(intruder, record, stored):
            _refuse(
                decision,
                record,
                f"it has no date, and came with another game of that id in {_name(intruder)}",
            )
        elif record.source not in taken:
            taken[record.source] = record
            _consider(decision, record, replace, taken)
        elif record.size and record.digest != taken[record.source].digest:
            decision.warnings.append(
                f"{_name(record)} was not used for game {record.game_id}, which "
                f"{_name(taken[record.source])} also holds. One game's plays belong in one file."
            )
    return decision


def _intruder(stored: list[PackedRecord], offered: list[PackedRecord]) -> PackedRecord | None:
    """A dated record of another game, if the offer has no dated record of the stored one."""
    dated = [record for record in offered if record.billing.date and not record.billing.official]
    return dated[0] if dated and all(_other_game(record, stored) for record in dated) else None


def _may_belong_to(intruder: PackedRecord, record: PackedRecord, stored: list[PackedRecord]) -> bool:
    is_new = all(record.digest != one.digest for one in stored)
    return is_new and not record.billing.date and record.source != intruder.source


def _consider(
    decision: Decision, record: PackedRecord, replace: bool, taken: dict[str, PackedRecord]
) -> None:
    """`taken` has the offered records so far, by source."""
    old = decision.kept.get(record.source)
    if old and old.digest == record.digest:
        decision.kept[record.source] = record  # it may be of a later version of the readers
        return
    if old and old.size and not record.billing.read:
        return  # an unreadable file has been reported already
    if rival := _other_game(record, decision.records):
        if not replace:
            advice = f"Give it an id of its own, or replace that game with {_OVERRIDE}"
            _refuse(decision, record, f"the stored game of that id is another: {rival.billing}. {advice}")
            return
        # The other game goes, but not what this offer has brought already, such as undated shifts.
        decision.kept = {source: one for source, one in decision.kept.items() if one is taken.get(source)}
        decision.replaced = True
    elif old and old.size:
        if not replace and (loss := _loss(old, record)):
            decision.warnings.append(
                f"game {record.game_id} was kept as it is, since {_name(record)} {loss}. "
                f"If that file is right, use {_OVERRIDE}."
            )
            return
        decision.replaced = True
    decision.kept[record.source] = record


def _refuse(decision: Decision, record: PackedRecord, cause: str) -> None:
    decision.refused = True
    decision.warnings.append(
        f"game {record.game_id} of {_name(record)} ({record.billing}) is refused: {cause}."
    )


def _name(record: PackedRecord) -> str:
    return PurePath(record.file).name or "the download"


def _other_game(record: PackedRecord, others: list[PackedRecord]) -> PackedRecord | None:
    """The first of `others` that cannot be an account of the same game."""
    if not record.size:
        return None
    for other in others:
        if other.size and (are_other_games(record.billing, other.billing) or _share_no_plays(record, other)):
            return other
    return None


def are_other_games(one: Billing, other: Billing) -> bool:
    other_date = bool(one.date and other.date and one.date != other.date)
    shared_teams = len(one.teams & other.teams) if one.teams and other.teams else None
    if one.official:
        # The NHL's sources spell a moved team differently, and disagree on a postponed game's date.
        return shared_teams == 0 or (shared_teams == 1 and other_date)
    return other_date or shared_teams in (0, 1)


def _share_no_plays(one: PackedRecord, other: PackedRecord) -> bool:
    """Tells apart games of the same teams that have no dates, or the same one."""
    if one.billing.official or one.source != other.source or one.digest == other.digest:
        return False
    first = _actions(decode(one.data))
    second = _actions(decode(other.data))
    if {period for period, _, _ in first}.isdisjoint(period for period, _, _ in second):
        return False  # they may be parts of one game
    fewest = min(len(first), len(second))
    return fewest >= _ENOUGH_TO_JUDGE and len(first & second) < _LEAST_SHARED * fewest


def _actions(record: GameRecord) -> set[tuple[int, float | None, str]]:
    return {(play.period, play.second, play.type) for play in record.plays if play.type not in MARKERS}


def _loss(old: PackedRecord, new: PackedRecord) -> str:
    """What the game would lose by the new record, as the end of a sentence; empty if nothing."""
    before = decode(old.data)
    after = decode(new.data)
    for what, old_rows, new_rows in (
        ("plays", before.plays, after.plays),
        ("shifts", before.shifts, after.shifts),
    ):
        if lost := sorted({row.period for row in old_rows} - {row.period for row in new_rows}):
            return f"lacks the stored {what} of period {' and '.join(map(str, lost))}"
    if new.size < NEARLY_ALL * old.size:
        return f"is shorter, with {new.size:,} rows where {old.size:,} are stored"
    return ""
