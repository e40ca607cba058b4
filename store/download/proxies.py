"""Sends each request through the proxy that the environment or the system names for it.

httpx can do this itself, but it fails on common settings, such as an IPv6 range in NO_PROXY or GNOME's
`socks://`, even where they have no bearing on the request.
"""

import socket
import ssl
import threading
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx
from socksio import SOCKSError

from store.errors import Unreachable

CHECK_PROXY = "Check HTTPS_PROXY, HTTP_PROXY and ALL_PROXY, or the system's proxy settings."


def proxy_for(url: httpx.URL) -> httpx.Proxy | None:
    settings = getproxies()
    setting = url.scheme if settings.get(url.scheme) else "all"
    address = settings.get(setting)
    if not address or _is_exempt(url, settings.get("no", "")):
        return None
    if "://" not in address:
        address = f"http://{address}"
    try:
        return httpx.Proxy(address.replace("socks://", "socks5://"))
    except (ValueError, httpx.InvalidURL):
        # The address may hold a password, so it is not repeated.
        raise Unreachable(
            f"The proxy in {setting.upper()}_PROXY cannot be used.",
            "Write it as http://host:port, https://host:port or socks5://host:port.",
        ) from None


def proxy_name(proxy: httpx.Proxy) -> str:
    """Its address, without any user name or password."""
    return f"{proxy.url.scheme}://{proxy.url.netloc.decode()}"


def _is_exempt(url: httpx.URL, no_proxy: str) -> bool:
    entries = [entry.strip() for entry in no_proxy.split(",")]
    if "*" in entries or any(_is_in_network(url.host, entry) for entry in entries):
        return True
    return bool(proxy_bypass(url.netloc.decode()))


def _is_in_network(host: str, entry: str) -> bool:
    try:
        return ip_address(host) in ip_network(entry.strip("[]"), strict=False)
    except ValueError:
        return False  # one of them is a name


class _HandshakeDeadline:
    """Hangs up on a silent SOCKS proxy, for which httpcore would wait for ever. It is a `trace` hook."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._timer: threading.Timer | None = None

    def __call__(self, event: str, details: dict[str, Any]) -> None:
        if event == "socks.setup_socks5_connection.started":
            connection = details["stream"].get_extra_info("socket")
            self._timer = threading.Timer(self._seconds, _hang_up, [connection])
            self._timer.daemon = True
            self._timer.start()
        elif self._timer:
            self._timer.cancel()


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class ProxyRouter(httpx.BaseTransport):
    def __init__(self, trust: ssl.SSLContext, timeout: float) -> None:
        self._trust = trust
        self._timeout = timeout
        self._transports: dict[tuple[str, bytes], httpx.HTTPTransport] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        origin = (request.url.scheme, request.url.netloc)
        if origin not in self._transports:
            self._transports[origin] = self._transport_for(request.url)
        request.extensions["trace"] = _HandshakeDeadline(self._timeout)
        try:
            return self._transports[origin].handle_request(request)
        except SOCKSError as error:
            raise httpx.ProxyError("it does not answer as a SOCKS5 proxy") from error

    def _transport_for(self, url: httpx.URL) -> httpx.HTTPTransport:
        proxy = proxy_for(url)
        if proxy and proxy.url.scheme == "https":
            proxy.ssl_context = self._trust
        return httpx.HTTPTransport(verify=self._trust, proxy=proxy)

    def close(self) -> None:
        for transport in self._transports.values():
            transport.close()
