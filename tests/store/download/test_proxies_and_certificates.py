"""Downloads through proxies and TLS, all on the loopback interface."""

import os
import socket
import ssl
from contextlib import closing

import httpx
import pytest
import trustme

from store.download.client import Client
from store.download.proxies import proxy_for
from store.download.service import Service
from store.errors import DownloadError, Unreachable, Untrusted
from tests.store.nhl_server import NhlServer
from tests.store.proxy_server import ProxyServer


@pytest.fixture(autouse=True)
def plain_network(monkeypatch, no_way_out):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("SSL_CERT_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "none.invalid")  # so that the system's own settings do not apply


@pytest.fixture
def secure(tmp_path):
    """A server whose certificate comes from the authority in authority.pem."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with NhlServer(context) as server:
        server.pages["/page"] = b"hockey"
        yield server


@pytest.fixture
def trusted(secure, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return secure


def get(url, timeout=30):
    with closing(Client(Service(rate=1e9, timeout=timeout), sleep=lambda _: None)) as client:
        return client.get(f"{url}/page")


@pytest.mark.parametrize("scheme", ["socks5://", "socks5h://", "socks://", "http://", ""])
def test_a_download_goes_through_the_proxy(trusted, monkeypatch, scheme):
    with ProxyServer(trusted) as proxy:
        monkeypatch.setenv("ALL_PROXY", scheme + proxy.address)
        assert (get(trusted.url), proxy.connections) == (b"hockey", 1)


@pytest.mark.parametrize(
    ("no_proxy", "connections"),
    [("::1,[::1],fe80::/10,[::1]:80", 1), ("::1/128, 127.0.0.1", 0), ("[::1],127.0.0.0/8", 0), ("::1,*", 0)],
)
def test_no_proxy_with_ipv6_and_ranges(trusted, monkeypatch, no_proxy, connections):
    with ProxyServer(trusted) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", proxy.address)
        monkeypatch.setenv("no_proxy", no_proxy)
        assert (get(trusted.url), proxy.connections) == (b"hockey", connections)


@pytest.mark.parametrize("no_proxy", ["::1", "[::1]", "::/64", "[::1]:8000"])
def test_an_ipv6_host_can_be_exempt(monkeypatch, no_proxy):
    url = httpx.URL("http://[::1]:8000")
    monkeypatch.setenv("ALL_PROXY", "127.0.0.1:1")
    assert proxy_for(url)
    monkeypatch.setenv("no_proxy", no_proxy)
    assert proxy_for(url) is None


@pytest.mark.parametrize(
    ("scheme", "answer", "cause"),
    [
        ("http", b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n", "407"),
        ("socks5", b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not answer as a SOCKS5 proxy"),
        ("socks5", b"", "does not answer as a SOCKS5 proxy"),
        ("socks4", b"", "ALL_PROXY cannot be used"),
    ],
)
def test_a_failing_proxy_is_named_without_its_password(trusted, monkeypatch, scheme, answer, cause):
    with ProxyServer(trusted, answer) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:secret@{proxy.address}")
        with pytest.raises(Unreachable, match=cause) as failure:
            get(trusted.url, timeout=30 if answer else 0.1)
    assert "secret" not in str(failure.value) and "offline" not in str(failure.value)


def test_a_proxy_that_is_down_is_not_called_offline(trusted, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"socks5://127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("ALL_PROXY", address)
        with pytest.raises(Unreachable, match=f"The proxy {address} cannot be reached"):
            get(trusted.url)


def test_an_untrusted_certificate_is_named(secure):
    with pytest.raises(Untrusted, match=r"certificate .* is not trusted .*trust store"):
        get(secure.url)
    assert secure.asked == []


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), ("text", "no PEM certificate")])
def test_an_unusable_certificate_file_is_named(secure, tmp_path, monkeypatch, content, cause):
    if content:
        (tmp_path / "mine.pem").write_text(content, "utf-8")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "mine.pem"))
    with pytest.raises(DownloadError, match=rf"SSL_CERT_FILE names .*mine\.pem.*{cause}"):
        get(secure.url)


def test_a_server_without_tls_is_not_called_offline(nhl):
    with pytest.raises(Unreachable, match="No secure connection"):
        get(nhl.url.replace("http:", "https:"))
