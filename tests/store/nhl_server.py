"""A stand-in for the NHL's service on the loopback interface."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import unquote


class Reply(NamedTuple):
    body: bytes = b""
    status: int = 200
    headers: tuple = ()
    missing_bytes: int = 0  # promised, but never sent
    delay: float = 0


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(self.path)
        (self.server.rosters_asked if "/roster/" in path else self.server.asked).append(path)
        self.server.agents.add(self.headers["User-Agent"])
        reply = self.server.pages.get(path, Reply(status=404))
        if isinstance(reply, list):  # in turn, and the last one for ever
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        if reply.delay:
            threading.Event().wait(reply.delay)
            return
        self.send_response(reply.status)
        for header in (*reply.headers, ("Content-Length", len(reply.body) + reply.missing_bytes)):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *_):
        pass


def list_path(year=2023, game_type=2):
    return f"/stats/game?cayenneExp=season={year}{year + 1} and gameType={game_type}"


def plays_path(game_id):
    return f"/web/gamecenter/{game_id}/play-by-play"


def chart_path(game_id):
    return f"/stats/shiftcharts?cayenneExp=gameId={game_id}"


def roster_path(club, year=2023):
    return f"/web/roster/{club}/{year}{year + 1}"


def roster(*players):
    """Each player is (id, birth date, hand)."""
    forwards = [dict(zip(("id", "birthDate", "shootsCatches"), one, strict=True)) for one in players]
    return json.dumps({"forwards": forwards, "defensemen": [], "goalies": []}).encode()


class NhlServer(ThreadingHTTPServer):
    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.rosters_asked = []  # which `asked` leaves out
        self.pages, self.asked, self.agents, self._lists = {}, [], set(), {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def add_game(self, game_id, plays, chart, day="2023-10-17", state=7):
        path = list_path(game_id // 1_000_000, game_id // 10_000 % 100)
        rows = self._lists.setdefault(path, [])
        rows.append({"id": game_id, "gameDate": str(day), "gameStateId": state})
        self.pages[path] = json.dumps({"data": rows, "total": len(rows)}).encode()
        self.pages |= {plays_path(game_id): plays, chart_path(game_id): chart}
