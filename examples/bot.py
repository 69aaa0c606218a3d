"""Plays Oxing Ring against one of the server's bots, through the JSON API and with the standard library alone."""

import argparse
import json
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def choose(view: dict[str, Any]) -> dict[str, Any]:
    """Your idea goes here. `view` is all that your seat may know."""
    stamina = view["stamina"][view["seat"]]
    return {"type": "bid", "force": random.randint(0, min(3, stamina))}


def play(server: str) -> None:
    headers = {"Content-Type": "application/json"}

    def call(path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(f"{server}/api/v1{path}", data, headers), timeout=30) as answer:
            return json.load(answer)

    headers["Authorization"] = "Bearer " + call("/players", {"name": "My Bot"})["token"]
    links = call("/rooms", {"game": "oxing-ring", "options": {"turn_seconds": None}})
    print("Watch at", links["watch_url"], flush=True)
    room = f"/rooms/{links['code']}"
    call(f"{room}/seats", {})
    call(f"{room}/seats", {"bot": "casual"})
    table = call(f"{room}/start", {})
    while table["status"] == "playing":
        if table["seat"] in table["awaited"]:
            table = call(f"{room}/actions", {"turn": table["turn"], "action": choose(table["view"])})
        else:
            time.sleep(0.1)
            table = call(room)
    print("Outcome:", json.dumps(table["view"]["outcome"]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", nargs="?", default="http://127.0.0.1:8000")
    try:
        play(parser.parse_args().server.rstrip("/"))
    except HTTPError as refusal:
        sys.exit(f"Refused with {refusal.code}: {refusal.read().decode()}")
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot reach the server: {error}")
