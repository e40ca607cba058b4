"""A SOCKS5 and HTTP CONNECT proxy on the loopback interface, which leads to one server only."""

import select
import socket
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer

_SOCKS5 = b"\x05"


class _Handler(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        self.server.connections += 1
        first = self.rfile.read(1)
        if self.server.answer is not None:
            self.request.recv(4096)
            self.wfile.write(self.server.answer)
            self.request.recv(1)  # until the client hangs up
            return
        if first == _SOCKS5:
            self._greet_socks()
        else:
            while self.rfile.readline().strip():
                pass
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        self._relay()

    def _greet_socks(self):
        self.request.recv(4096)
        self.wfile.write(_SOCKS5 + b"\x00")
        self.request.recv(4096)
        self.wfile.write(_SOCKS5 + b"\x00\x00\x01" + bytes(6))

    def _relay(self):
        with socket.create_connection(self.server.target) as target:
            other = {target: self.request, self.request: target}
            while True:
                [ready, *_], _, _ = select.select(list(other), [], [])
                if not (data := ready.recv(65536)):
                    return
                other[ready].sendall(data)


class ProxyServer(ThreadingTCPServer):
    """With an `answer`, it sends that in place of connecting."""

    daemon_threads = True

    def __init__(self, target, answer=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target = target.server_address
        self.answer = answer
        self.connections = 0
        self.address = f"127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
