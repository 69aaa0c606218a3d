"""Small Oxing Ring records, as JSON."""

import json


def bid(seat, force):
    return {"seat": seat, "action": {"type": "bid", "force": force}}


def record(*entries, names=("Ada", "Bo"), **fields):
    seats = [{"name": name} for name in names]
    return json.dumps({"format": 1, "game": "oxing-ring", "seats": seats, "entries": entries} | fields)
