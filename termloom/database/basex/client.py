"""A connection to a BaseX server that cannot hang, and whose errors never show a password."""

import hashlib
import os
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Final

from BaseXClient.BaseXClient import Session, SocketWrapper

from termloom.errors import TermloomError

SETTING: Final = "TERMLOOM_BASEX"
LOGIN_SECONDS = 5
_ADDRESS = re.compile(
    r"(?:basex://)?(?P<user>[^:/]+):(?P<password>.*)@(?:\[(?P<v6>[\w:.]+)\]|(?P<host>[\w.-]+))"
    r"(?::(?P<port>[0-9]{1,5}))?/?",
    re.S,
)


class ServerError(TermloomError):
    """The server cannot be used. The corpus itself is not touched."""


class Refusal(ServerError):
    """The server answered a command or a query with an error."""


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    user: str
    password: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def configured_address() -> Address | None:
    if not (text := os.environ.get(SETTING, "").strip()):
        return None
    found = _ADDRESS.fullmatch(text)
    if not found or not 0 < int(found["port"] or 1984) < 2**16:
        raise ServerError(f"{SETTING} must have the form USER:PASSWORD@HOST:PORT.")
    return Address(found["v6"] or found["host"], int(found["port"] or 1984), found["user"], found["password"])


def _receive(link: socket.socket, most: int = 2**16) -> bytes:
    if not (data := link.recv(most)):
        raise ConnectionResetError
    return data


class _Guarded:
    """A socket for the library's reader, which would spin for ever on a closed connection."""

    def __init__(self, link: socket.socket) -> None:
        self._link, self.sendall = link, link.sendall

    def recv_into(self, buffer: bytearray) -> int:
        data = _receive(self._link, len(buffer))
        buffer[: len(data)] = data
        return len(data)


class Connection(Session):  # type: ignore[misc]
    """Only text crosses it, so the library's fault with the byte 0xFF, which UTF-8 lacks, never shows."""

    def __init__(self, address: Address) -> None:
        # Not the library's login, which waits for ever and takes no password outside ASCII.
        self.address = address
        try:
            self._link = socket.create_connection((address.host, address.port), LOGIN_SECONDS)
        except (OSError, UnicodeError):
            raise self.failure("does not answer") from None
        self._link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._Session__swrapper = SocketWrapper(_Guarded(self._link))
        try:
            self._log_in()
        except BaseException:
            self.close()
            raise

    def _log_in(self) -> None:
        address = self.address
        try:
            greeting = re.fullmatch(r"(\w+):(\w+)", self.recv_c_str())
            if not greeting:
                raise self.failure("has a login that Termloom does not know. Use BaseX 9.7 to 12")
            secret = _md5(f"{address.user}:{greeting[1]}:{address.password}")
            self.send(f"{address.user}\0{_md5(secret + greeting[2])}")
            is_accepted = self.server_response_success()
        except (OSError, UnicodeError):
            raise self.failure("does not answer as BaseX 9.7 to 12 does") from None
        if not is_accepted:
            raise Refusal(str(self.failure("refused the user name or password")))

    def failure(self, what: str) -> ServerError:
        return ServerError(
            f"The BaseX server at {self.address} {what}. The corpus is safe. "
            f"Check the server and {SETTING}, or unset {SETTING} to query without a server."
        )

    def wait_up_to(self, seconds: float) -> None:
        self._link.settimeout(seconds)

    def interrupt(self) -> None:
        """Make a call that another thread is waiting in fail now."""
        with suppress(OSError):
            self._link.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._link.close()

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            raise self.failure("has stopped answering") from None
        except OSError as error:
            # The library reports the server's own messages as bare OSErrors.
            if type(error) is OSError and error.errno is None:
                raise Refusal(str(error)) from None
            raise self.failure("closed the connection") from None

    def command(self, text: str) -> str:
        with self.explained():
            return self.execute(text)

    def put(self, path: str, xml: str) -> None:
        with self.explained():
            self.replace(path, xml)

    def ask(self, xquery: str, **variables: str) -> list[str]:
        """Each result as a string. Variables are external ones, and travel apart from the query's text."""
        with self.explained():
            query = self.query("".join(f"declare variable ${name} external; " for name in variables) + xquery)
            for name, value in variables.items():
                query.bind(name, value)
            results = [text for _, text in query.iter()]
            query.close()
        return results

    def stream(self, command: str, count_bytes: Callable[[int], None]) -> Iterator[list[str]]:
        """A command's lines of output as they arrive. The library would wait for all of them.

        The reply is the output, a NUL, a report, a NUL, and a byte that is 0 for success.
        """
        with self.explained():
            self.send(command)
            line, ended, rest = bytearray(), b"", b""
            while not ended:
                output, ended, rest = _receive(self._link).partition(b"\0")
                count_bytes(len(output))
                whole, newline, part = output.rpartition(b"\n")
                if newline:
                    yield (line + whole).decode().split("\n")
                    line.clear()
                line += part
            while b"\0" not in rest[:-1]:
                rest += _receive(self._link)
        if rest[-1]:
            raise Refusal(rest[:-2].decode(errors="replace"))
        if line:
            yield [line.decode()]


def _md5(text: str) -> str:
    return hashlib.md5(text.encode(errors="surrogateescape"), usedforsecurity=False).hexdigest()
