"""Checks that Ringside serves once installed, away from the checkout.

With no argument it builds the wheel and installs that. With one, such as git+file:///path/to/ringside, it installs
that instead. It needs only the standard library.
"""

import http.client
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
# Between them these need the migrations, the shared templates, a game's templates, the library and the static files.
PAGES = {
    "/healthz": "",
    "/": "Oxing Ring",
    "/rules/oxing-ring": "XNimus",
    "/games/salt-and-pepper": "Black and White",
    "/house-game/reference": "ask_all",
    "/static/vendor/htmx.min.js": "htmx",
}
START_SECONDS = 120
SCRIPT = 'game(title="Check", seats=2, rules="None.")\nfinish(players[roll(2) - 1])\n'


def install(folder: Path, source: str | None) -> Path:
    """Installs Ringside in a new environment, and returns its command."""
    venv.create(folder / "venv", with_pip=True)
    pip = [str(folder / "venv/bin/python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if source is None:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT], check=True)
        source = str(next(folder.glob("ringside-*.whl")))
    subprocess.run([*pip, "install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", source], check=True)
    return folder / "venv/bin/ringside"


def fetch(port: int, path: str) -> tuple[int, str]:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def wait_until_healthy(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        if server.poll() is not None:
            sys.exit(f"ringside serve exited with status {server.returncode}")
        try:
            if fetch(port, "/healthz")[0] == 200:
                return
        except ConnectionError:
            pass
        time.sleep(0.1)
    sys.exit(f"ringside serve was not healthy after {START_SECONDS} seconds")


def check(command: Path, folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # The developer's settings could lead back to the checkout, or to a database that matters.
    settings = ("RINGSIDE_", "DATABASE_URL", "PYTHONPATH")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    arguments = [str(command), "serve", "--port", str(port), "--data-dir", str(folder / "data")]
    with subprocess.Popen(arguments, cwd=folder, env=environment) as server:
        try:
            wait_until_healthy(server, port)
            for path, words in PAGES.items():
                status, text = fetch(port, path)
                if status != 200:
                    sys.exit(f"GET {path} answered {status}")
                if words not in text:
                    sys.exit(f'GET {path} answered without "{words}"')
                print(f"GET {path}: ok")
        finally:
            server.kill()


def check_script(command: Path, folder: Path) -> None:
    """A script needs the sandbox's program and the source of its calls. With no PATH, both must be the install's."""
    (folder / "check.py").write_text(SCRIPT)
    for game in ("check.py", "salt-and-pepper"):
        arguments = [str(command), "playtest", game, "--matches", "2", "--json"]
        played = subprocess.run(arguments, cwd=folder, env={"PATH": ""}, stdout=subprocess.PIPE, check=True)
        if sum(json.loads(played.stdout)["wins"]) != 2:
            sys.exit(f"ringside playtest {game} answered {played.stdout.decode()}")
        print(f"ringside playtest {game}: ok")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="ringside-wheel-") as name:
        installed = install(Path(name), sys.argv[1] if len(sys.argv) > 1 else None)
        check(installed, Path(name))
        check_script(installed, Path(name))
