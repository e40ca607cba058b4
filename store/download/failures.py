"""Names the cause of a request that got no answer."""

import ssl

import httpx

from store.download.proxies import CHECK_PROXY, proxy_for, proxy_name
from store.errors import Offline, Unreachable, Untrusted

IMPORT_INSTEAD = "You can also read files that you have with `hockeytui import`."
_CHECK_CONNECTION = "Check your connection and try again."
_CHECK_TRUST = (
    "If your network inspects traffic, add its certificate to the system's trust store, or name it in "
    "SSL_CERT_FILE. Check this computer's clock too."
)


def explain_failure(error: httpx.TransportError) -> Unreachable:
    host = error.request.url.host
    tls_error = _tls_error(error)
    if isinstance(tls_error, ssl.SSLCertVerificationError):
        why = getattr(tls_error, "verify_message", tls_error)
        return Untrusted(f"The certificate offered for {host} is not trusted ({why}).", _CHECK_TRUST)
    if not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
        what = "timed out" if isinstance(error, httpx.TimeoutException) else "was cut off"
        return Offline(f"The reply from {host} {what}.", _CHECK_CONNECTION)
    if tls_error:
        advice = "Check any base URL or proxy that you have set, and whether your network wants a sign-in."
        return Unreachable(f"No secure connection to {host} could be made ({tls_error}).", advice)
    if proxy := proxy_for(error.request.url):
        what = f"did not connect to {host}" if isinstance(error, httpx.ProxyError) else "cannot be reached"
        return Unreachable(f"The proxy {proxy_name(proxy)} {what} ({error}).", CHECK_PROXY)
    return Offline(
        f"{host} cannot be reached ({error}).",
        f"You seem to be offline. {_CHECK_CONNECTION} {IMPORT_INSTEAD}",
    )


def _tls_error(error: BaseException | None) -> ssl.SSLError | None:
    while error is not None and not isinstance(error, ssl.SSLError):
        error = error.__cause__ or error.__context__
    return error
