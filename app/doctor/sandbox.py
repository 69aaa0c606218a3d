"""Checks that hosts' scripts can run, by starting one."""

from app.doctor.findings import Finding
from app.refusals import Unavailable
from app.scripts.errors import ScriptError
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from app.scripts.starting import read_header

_SCRIPT = 'game(title="Check", seats=2, rules="None.")'


async def check_sandbox() -> Finding:
    try:
        async with Sandbox() as sandbox:
            await read_header(sandbox, Owner(), _SCRIPT)
    except (Unavailable, ScriptError) as error:
        advice = "Install pydantic-monty again, or set MONTY_BIN to the path of its monty program."
        return Finding("wrong", "scripts", f"The sandbox does not start ({error.__cause__ or error}). {advice}")
    return Finding("ok", "scripts", "The sandbox runs a script.")
