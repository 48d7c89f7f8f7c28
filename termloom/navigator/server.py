"""Serves the application with waitress."""

import ipaddress
import logging
import socket
from typing import Any

import waitress
from flask import Flask
from waitress import wasyncore

from termloom import limits
from termloom.errors import TermloomError

DEFAULT_PORT = 8765
SHORTEST_PASSWORD = 12
THREADS = 16


class Server:
    """Listens from the moment that it is made. Without a port, it takes the usual one or any free one."""

    def __init__(self, app: Flask, host: str = "127.0.0.1", port: int | None = None) -> None:
        family, address = _resolve(host)
        _check_password(app.config["PASSWORD"], host, address.is_loopback)
        listener = _listen(family, str(address), port)
        shown = "localhost" if address.is_unspecified else f"[{address}]" if address.version == 6 else address
        self.url = f"http://{shown}:{listener.getsockname()[1]}"
        self._channels: dict[int, Any] = {}
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._waitress: Any = waitress.create_server(
            app,
            self._channels,
            sockets=[listener],
            threads=THREADS,
            connection_limit=400,
            ident="Termloom",
            max_request_body_size=limits.ARCHIVE_SIZE.value * limits.MEGABYTE + 1,
            clear_untrusted_proxy_headers=False,  # we trust none of them, but refuse a proxy with no password
        )

    def run(self) -> None:
        """Serve until Ctrl+C or `stop`."""
        self._waitress.run()

    def stop(self) -> None:
        """Call this from another thread than the one in `run`."""
        self._waitress.task_dispatcher.shutdown()
        self._waitress.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))


def _resolve(host: str) -> tuple[socket.AddressFamily, ipaddress.IPv4Address | ipaddress.IPv6Address]:
    try:
        family, *_, address = min(socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))  # IPv4 first
    except (OSError, UnicodeError):
        raise TermloomError(f"'{host}' is not an address of this computer.") from None
    return family, ipaddress.ip_address(address[0])


def _check_password(password: str | None, host: str, loopback: bool) -> None:
    if not password and not loopback:
        raise TermloomError(f"Other computers can reach {host}, so set a password in TERMLOOM_PASSWORD.")
    if password and len(password) < SHORTEST_PASSWORD:
        raise TermloomError(f"TERMLOOM_PASSWORD needs at least {SHORTEST_PASSWORD} characters.")


def _listen(family: socket.AddressFamily, address: str, port: int | None) -> socket.socket:
    try:
        return socket.create_server((address, DEFAULT_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None:
            return _listen(family, address, 0)
        raise TermloomError(f"Cannot listen on {address}, port {port}: {error.strerror}.") from None
