"""Birth dates and shooting hands, which no reply about a game has, from the clubs' rosters."""

import json
from dataclasses import dataclass
from pathlib import Path

from sqlite_utils import Database

from store.db.people import Biography, save_people
from store.download.client import Client, refuse_web_page
from store.download.extras import OptionalPages
from store.download.kept import keep_reply, kept_reply
from store.errors import Absent, ChangedReply, ReadError, Unavailable
from store.files.decoding import as_utf8
from store.labels import NHL
from store.readers.nhl import club_roster


@dataclass(frozen=True)
class Rosters:
    """Those of the season that starts in `year`."""

    client: Client
    pages: OptionalPages
    year: int
    folder: Path

    def store(self, db: Database, club: str, has_new_games: bool) -> list[str]:
        """A kept roster serves until new games may have brought new players. Returns any warning."""
        path = self.folder / f"roster-{club}.json.gz"
        biographies = _kept(path)
        warnings = []
        if has_new_games or not biographies:
            try:
                with self.pages.asking():
                    biographies = self._download(club, path)
            except Absent:
                pass  # the NHL has none for some clubs; the players who then lack an age are counted
            except (Unavailable, ChangedReply) as error:
                if not self.pages.given_up:  # which is said once, for all clubs
                    warnings.append(f"{club}'s birth dates and shooting hands did not arrive: {error}")
        if biographies:
            save_people(db, NHL, biographies)
        return warnings

    def _download(self, club: str, path: Path) -> list[Biography]:
        url = self.client.service.roster(self.year, club)
        body = refuse_web_page(self.client.get(url), url)
        try:
            biographies = club_roster.read(as_utf8(body))
        except ReadError as error:
            raise ChangedReply(f"The roster is {error}.") from error
        if not biographies:
            raise Absent("The roster is empty.")
        if not any(player.birth_date for player in biographies):
            raise ChangedReply("Nobody on the roster has a `birthDate`; the NHL may have renamed it.")
        keep_reply(path, _with_those_who_left(body, path, biographies))
        return biographies


def _with_those_who_left(body: bytes, path: Path, listed: list[Biography]) -> bytes:
    """A roster has only the club's present players, so it is added to the kept one."""
    ids = {player.player_id for player in listed}
    if all(player.player_id in ids for player in _kept(path)):
        return body
    roster = json.loads(body)
    earlier = json.loads(kept_reply(path) or b"")
    for group in club_roster.GROUPS:
        roster[group] += [player for player in earlier[group] if str(player["id"]) not in ids]
    return json.dumps(roster).encode()


def _kept(path: Path) -> list[Biography]:
    body = kept_reply(path)
    try:
        return club_roster.read(as_utf8(body)) if body else []
    except ReadError:
        return []
