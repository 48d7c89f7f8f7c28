"""Start Termloom from a checkout, installing it into .venv on first use.

python3 run.py            the workbench, in the browser
python3 run.py test       the tests; further arguments go to pytest
python3 run.py ARGS...    termloom ARGS...
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Once this has succeeded it does nothing, and needs no network, until the requirements change."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return
    print("Installing Termloom into .venv. This takes a minute, and happens once.", file=sys.stderr)
    usable = PYTHON.exists() and any(VENV.glob("installed*"))
    if not usable and subprocess.call([sys.executable, "-m", "venv", str(VENV)], stdout=sys.stderr):
        sys.exit("Python could not make .venv. On Debian and Ubuntu, install python3-venv first.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            "The installation failed. It needs the internet this once: check the connection and try again."
        )
    # pip compiles what it installs, but not a checkout. Without this, a cold start can take twice as long.
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", "termloom"], cwd=ROOT, stdout=sys.stderr)
    for done in (stamp, VENV / "installed"):
        done.write_text(wanted, encoding="ascii")


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("Termloom needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        command = [
            str(PYTHON),
            "-m",
            "pytest",
            "--numprocesses=auto",
            "--maxprocesses=4",
            "--dist=loadfile",
            *arguments[1:],
        ]
    else:
        install("")
        # -P: a folder of documents may hold files with the names of Python modules.
        command = [str(PYTHON), "-P", "-m", "termloom", *(arguments or ["serve"])]
    if os.name == "posix":
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main(sys.argv[1:])
