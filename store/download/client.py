"""A polite HTTP client: it names itself, keeps to a rate, and backs off when asked to."""

import os
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import PackageNotFoundError, version

import httpx
import truststore
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from store.download.failures import IMPORT_INSTEAD, explain_failure
from store.download.proxies import CHECK_PROXY, ProxyRouter
from store.download.service import Service
from store.errors import Absent, ChangedReply, DownloadError, Refused, Unavailable, Unreachable, Untrusted
from store.files.limits import MB

_ATTEMPTS = 4
_LONGEST_WAIT = 300
_LARGEST_REPLY = 32 * MB
_SLOWEST_REPLY = 4  # timeouts
_BACK_OFF = wait_exponential(multiplier=1)


def trusted_certificates() -> ssl.SSLContext:
    """The system's, where a workplace installs its own, and any in SSL_CERT_FILE and SSL_CERT_DIR."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for variable, argument in (("SSL_CERT_FILE", "cafile"), ("SSL_CERT_DIR", "capath")):
        if not (path := os.environ.get(variable)):
            continue
        try:
            context.load_verify_locations(**{argument: path})
        except OSError as error:
            why = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
            raise DownloadError(
                f"{variable} names {path}, which cannot be used: {why}.",
                "Correct it, or unset it to use the system's certificates.",
            ) from error
    return context


class _TryAgain(Exception):
    def __init__(self, error: DownloadError, seconds: float = 0) -> None:
        self.error = error
        self.seconds = seconds


def _user_agent() -> str:
    try:
        return f"hockeytui/{version('hockeytui')}"
    except PackageNotFoundError:
        return "hockeytui"


def _retry_after(reply: httpx.Response) -> float:
    """The header holds seconds, or a date."""
    value = reply.headers.get("Retry-After", "").strip()
    with suppress(ValueError, TypeError, OverflowError):
        if value.replace(".", "", 1).isdecimal():
            return float(value)
        moment = parsedate_to_datetime(value)
        return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return 0


def _wait(state: RetryCallState) -> float:
    failure = state.outcome.exception() if state.outcome else None
    return max(_BACK_OFF(state), failure.seconds if isinstance(failure, _TryAgain) else 0)


class Client:
    def __init__(self, service: Service, sleep: Callable[[float], None] = time.sleep) -> None:
        self.service = service
        self.requests = 0
        self._sleep = sleep
        self._last_request = -float("inf")
        self._http = httpx.Client(
            headers={"User-Agent": _user_agent()},
            timeout=service.timeout,
            follow_redirects=True,
            max_redirects=5,
            transport=ProxyRouter(trusted_certificates(), service.timeout),
        )

    def close(self) -> None:
        self._http.close()

    def get(self, url: str) -> bytes:
        """Raises Unreachable, Refused, Unavailable or ChangedReply."""
        retry = retry_if_exception_type(_TryAgain)
        retrying = Retrying(self._sleep, stop_after_attempt(_ATTEMPTS), _wait, retry, reraise=True)
        try:
            return retrying(self._request, url)
        except _TryAgain as failure:
            self._last_request = time.monotonic() + failure.seconds  # the pause holds for the next page too
            raise failure.error from None

    def _request(self, url: str) -> bytes:
        if (early := self._last_request + 1 / self.service.rate - time.monotonic()) > 0:
            self._sleep(early)
        self._last_request = time.monotonic()
        self.requests += 1
        try:
            with self._http.stream("GET", url) as reply:
                _check_status(reply)
                return self._body(reply)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
            raise DownloadError(
                f"{url} is not a web address. Check the base URLs that you have set."
            ) from error
        except httpx.TransportError as error:
            failure = explain_failure(error)
            if isinstance(failure, Untrusted):
                raise failure from error
            raise _TryAgain(failure) from error
        except httpx.RequestError as error:
            raise ChangedReply(f"The reply from {url} cannot be read ({error}).") from error

    def _body(self, reply: httpx.Response) -> bytes:
        body = bytearray()
        for block in reply.iter_bytes():
            body += block
            if len(body) > _LARGEST_REPLY:
                raise ChangedReply(f"The reply from {reply.url} is far larger than any game.")
            if time.monotonic() - self._last_request > _SLOWEST_REPLY * self.service.timeout:
                raise httpx.ReadTimeout("the reply trickles", request=reply.request)
        return bytes(body)


def _check_status(reply: httpx.Response) -> None:
    status = reply.status_code
    host = reply.url.host
    if status in (401, 403, 451):
        raise Refused(f"{host} refused the download (HTTP {status}).", IMPORT_INSTEAD)
    if status == 407:
        raise Unreachable("The proxy wants a user name and password (HTTP 407).", CHECK_PROXY)
    if status == 429 or status >= 500:
        error: DownloadError = Unavailable(f"{host} is failing (HTTP {status}).", "Try again later.")
        if status == 429:
            error = Refused(
                f"{host} asks for fewer requests (HTTP 429).", "Try later, or with a lower --rate."
            )
        if (seconds := _retry_after(reply)) > _LONGEST_WAIT:
            advice = f"Try again in {seconds / 60:.0f} minutes."
            raise Refused(f"{host} asks for a pause (HTTP {status}).", advice)
        raise _TryAgain(error, seconds)
    if status in (404, 410):
        raise Absent(f"{reply.url} was not found (HTTP {status}).")
    if not reply.is_success:
        raise Unavailable(f"{reply.url} was not served (HTTP {status}).")


def refuse_web_page(body: bytes, url: str) -> bytes:
    """A firewall, or a hotel's network, answers a request for JSON with a page of its own."""
    if body[:200].lstrip().startswith(b"<"):
        raise Refused(
            f"{httpx.URL(url).host} sent a web page in place of data: the download was refused, or your "
            "network wants you to sign in.",
            IMPORT_INSTEAD,
        )
    return body
