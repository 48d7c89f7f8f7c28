"""A real BaseX server of our own, on a free loopback port."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass

from termloom.database.basex.client import Address, Connection, ServerError

PASSWORD = "pås:s@wörd"
JAR = os.environ.get("BASEX_JAR")  # to try another version than the installed one
IS_INSTALLED = bool(JAR or shutil.which("basexserver"))


@dataclass
class Server:
    process: subprocess.Popen
    address: Address

    @property
    def setting(self):
        return f"admin:{PASSWORD}@{self.address}"

    def ask(self, xquery):
        with closing(Connection(self.address)) as admin:
            admin.wait_up_to(60)
            return admin.ask(xquery)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def basex_server(home, java_options=("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g")):
    port = free_port()
    home.mkdir(parents=True, exist_ok=True)
    (home / "start.bxs").write_text(f"ALTER PASSWORD admin {PASSWORD}\n", encoding="utf-8")
    options = [f"-Dorg.basex.path={home}", *java_options]
    program = ["java", *options, "-cp", JAR, "org.basex.BaseXServer"] if JAR else ["basexserver"]
    process = subprocess.Popen(
        [*program, "-n127.0.0.1", f"-p{port}", "-z", "-cstart.bxs"],
        cwd=home,
        env=os.environ | {"JAVA_ARGS": " ".join(options)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    server = Server(process, Address("127.0.0.1", port, "admin", PASSWORD))
    try:
        deadline = time.monotonic() + 120
        while True:
            try:
                Connection(server.address).close()
                break
            except ServerError:
                if process.poll() is not None or time.monotonic() > deadline:
                    raise
                time.sleep(0.2)
        yield server
    finally:
        process.kill()
        process.wait()
