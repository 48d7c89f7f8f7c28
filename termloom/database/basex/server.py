"""Queries on a BaseX server, by a user who can read one corpus's copy and nothing else."""

import hashlib
import hmac
import math
import re
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from urllib.parse import unquote

from termloom.database.basex.client import LOGIN_SECONDS, Address, Connection, Refusal, ServerError
from termloom.database.basex.copying import catch_up, paths_of
from termloom.database.basex.dialect import Dialect, as_xquery, dialect_of
from termloom.database.xpath.budget import Budget
from termloom.database.xpath.items import Documents, Items
from termloom.database.xpath.tree import Expr, QueryError
from termloom.errors import LimitError
from termloom.limits import QUERY_MEMORY, QUERY_TIME

_HEAP_SECONDS = 0.2
_copying: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


def database_name(corpus_id: str) -> str:
    """Also the name of its read-only user."""
    return "termloom-" + hashlib.sha256(corpus_id.encode()).hexdigest()[:16]


def run(
    expr: Expr, address: Address, corpus_id: str, documents: Documents, budget: Budget
) -> Generator[Items, None, None]:
    """The results of a prepared query, after the copy has caught up."""
    name = database_name(corpus_id)
    with closing(Connection(address)) as admin:
        dialect = dialect_of(admin)
        with budget.paused(), budget.watching(admin.interrupt):
            while not _copying[name].acquire(timeout=0.1):
                budget.check()
            try:
                catch_up(admin, dialect, name, documents, budget)
                reader = _log_in_reader(admin, name)
            finally:
                _copying[name].release()
        admin.wait_up_to(LOGIN_SECONDS)
        with closing(reader):
            budget.progress("Searching", 0, 0)
            query = as_xquery(expr, dialect, name, paths_of(documents))
            yield from _results(query, reader, admin, dialect, budget)


def _results(
    query: str, reader: Connection, admin: Connection, dialect: Dialect, budget: Budget
) -> Iterator[Items]:
    """The administrator watches the reader's query, and stops it on the server if we leave it unfinished."""
    mark = secrets.token_hex(8)
    reader.wait_up_to(budget.seconds + LOGIN_SECONDS)
    try:
        with budget.watching(reader.interrupt, _memory_check(admin, budget)):
            # The server's list of jobs shows the text of a command, but not that of a query object.
            for lines in reader.stream(f"XQUERY (: {mark} :) {query}", budget.hold):
                yield Items.of_records([unquote(line.removesuffix("\r")) for line in lines], _locate)
    except Refusal as refusal:
        raise _as_query_error(str(refusal)) from None
    except BaseException:
        # If this fails too, the server's own TIMEOUT ends the query.
        with suppress(ServerError), closing(Connection(admin.address)) as fresh:
            jobs = f"{dialect.jobs}:list-details()[contains(., $mark)]"
            fresh.ask(f"{jobs} ! {dialect.stop}(@id)", mark=mark)
        raise


def _locate(place: str) -> Iterator[int]:
    return map(int, place.split(":"))


def _memory_check(admin: Connection, budget: Budget) -> Callable[[], None]:
    """Java keeps no account for each query, so we charge ours with all that the server's heap gains."""
    heap = "Q{java:java.lang.Runtime}"
    used = f"let $java := {heap}getRuntime() return {heap}totalMemory($java) - {heap}freeMemory($java)"
    ceiling = int(*admin.ask(used)) + budget.memory
    due = time.monotonic() + _HEAP_SECONDS

    def check() -> None:
        nonlocal due
        if time.monotonic() < due:
            return
        # A server that is short of memory is slow to answer; the query's own connection reports its end.
        due = math.inf
        with suppress(ServerError):
            if int(*admin.ask(used)) > ceiling:
                admin.ask("Q{java:java.lang.System}gc()")
                if int(*admin.ask(used)) > ceiling:
                    raise QUERY_MEMORY.error("The query")
            due = time.monotonic() + _HEAP_SECONDS

    return check


def _log_in_reader(admin: Connection, name: str) -> Connection:
    # Derived, so that every process knows it and nothing has to store it.
    password = hmac.new(
        admin.address.password.encode(errors="surrogateescape"), name.encode(), "sha256"
    ).hexdigest()
    address = replace(admin.address, user=name, password=password)
    if admin.ask(f"user:list()[. = '{name}']"):
        with suppress(Refusal):
            return Connection(address)
    admin.ask(f"user:create('{name}', $password, ('none', 'read'), ('', '{name}'))", password=password)
    return Connection(address)


def _as_query_error(report: str) -> Exception:
    if "Out of Main Memory" in report:
        return LimitError("The query needs more memory than the BaseX server has (its Java option -Xmx).")
    if found := re.search(r"^\[[^\]]+\] (.*)", report, re.M):
        return QueryError(found[1])
    if re.search("Timeout|Interrupted", report):
        return LimitError("The BaseX server stopped the query. Its option TIMEOUT may be lower than ours.")
    return QueryError(report.strip().partition("\n")[0])


def drop(address: Address, corpus_id: str) -> None:
    """Remove a corpus's copy and its user."""
    name = database_name(corpus_id)
    with closing(Connection(address)) as admin:
        admin.wait_up_to(QUERY_TIME.value + LOGIN_SECONDS)
        admin.command(f"DROP DB {name}")
        admin.ask(f"user:list()[. = '{name}'] ! user:drop(.)")
