"""Which certificates a download trusts."""

import os
import ssl

import truststore

from store.errors import DownloadError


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
