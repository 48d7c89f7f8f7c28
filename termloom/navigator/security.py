"""Who may ask, and what a page may do. These checks run before every route, static files included."""

import hmac
import re
from functools import partial

from flask import Flask, Response, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

LOOPBACK = re.compile(r"(?:localhost|127(?:\.[0-9]{1,3}){3}|\[::1\])(?::[0-9]+)?", re.IGNORECASE)
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # under no-referrer, browsers send `Origin: null` with our own forms
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def install(app: Flask, password: str | None) -> None:
    app.before_request(_check_origin)
    app.before_request(partial(_check_password, password) if password else _check_local)
    app.after_request(_add_headers)


def _check_local() -> None:
    """A page whose own name resolves to 127.0.0.1 (DNS rebinding) still sends that name as the Host."""
    if not LOOPBACK.fullmatch(request.host):
        raise Forbidden("Without a password, Termloom answers only at localhost. Set TERMLOOM_PASSWORD.")
    if any(header in request.headers for header in PROXY_HEADERS):
        raise Forbidden("Behind a proxy, Termloom needs a password. Set TERMLOOM_PASSWORD.")


def _check_password(password: str) -> None:
    given = request.authorization
    if given is None or not hmac.compare_digest((given.password or "").encode(), password.encode()):
        challenge = WWWAuthenticate("basic", {"realm": "Termloom", "charset": "UTF-8"})
        raise Unauthorized("Sign in with any user name and the password.", www_authenticate=challenge)


def _check_origin() -> None:
    """Another site may link to a page, which shows that site nothing. It may ask for nothing else."""
    headers = request.headers
    origin = headers.get("Origin")
    foreign_origin = origin is not None and origin.partition("://")[2] != headers.get("Host")
    foreign_site = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    followed_link = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
    if foreign_origin or (foreign_site and not followed_link):
        raise Forbidden("This request came from another site's page, so it was refused.")


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    response.vary.add("HX-Request")
    return response
