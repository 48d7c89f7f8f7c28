"""Installs the project outside the checkout, from a wheel and from a git URL, and uses it as a user would.

Usage: python .ci/installs.py
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
TEXT = "A wind turbine has three rotor blades. Each rotor blade of the wind turbine is bolted to the hub.\n"
# Any attempt to reach another machine fails, and says so.
OFFLINE = """
import sys
def refuse(event, arguments):
    if event == "socket.connect" and isinstance(arguments[1], tuple) and arguments[1][0] != "127.0.0.1":
        raise SystemExit(f"Termloom tried to reach {arguments[1]}")
sys.addaudithook(refuse)
"""


def use(scripts: Path, folder: Path) -> None:
    settings = {"TERMLOOM_WORKSPACE": str(folder / "workspace"), "PYTHONPATH": str(folder / "offline")}
    options = {"cwd": folder, "env": os.environ | settings, "text": True}
    termloom = scripts / "termloom"
    assert "rotor blade" in subprocess.check_output([termloom, "extract", "a.md", "--all"], **options)
    subprocess.check_call([termloom, "add", "wind", "a.md"], **options)
    assert subprocess.check_output([termloom, "query", "wind", "sum(//body//p ! 1)"], **options) == "1\n"
    subprocess.check_call([termloom, "check"], **options)
    with subprocess.Popen(
        [termloom, "serve", "--port", "0", "--no-browser"], stderr=subprocess.PIPE, **options
    ) as server:
        try:
            url = re.search(r"http://[\d.:]+", server.stderr.readline())[0]
            opener = build_opener(ProxyHandler({}))
            assets = re.findall(r'(?:src|href)="(/static/[^"]+)"', opener.open(url).read().decode())
            assert assets and all(opener.open(url + asset).read() for asset in assets)
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "a.md").write_text(TEXT, encoding="utf-8")
        (folder / "offline").mkdir()
        (folder / "offline/sitecustomize.py").write_text(OFFLINE, encoding="utf-8")
        subprocess.check_call([sys.executable, "-m", "venv", folder / "venv"])
        scripts = folder / "venv/bin"
        pip = [scripts / "python", "-m", "pip", "--quiet"]
        subprocess.check_call([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT])
        for source in (next(folder.glob("termloom-*.whl")), f"git+{ROOT.as_uri()}"):
            subprocess.check_call([*pip, "install", "--no-compile", source])
            use(scripts, folder)
            subprocess.check_call([*pip, "uninstall", "--yes", "termloom"])
            print(f"Works when installed from {source}")


if __name__ == "__main__":
    main()
