"""`ringside doctor`."""

import asyncio
from typing import Any

import click

from app.cli.serve import read_settings, serve
from app.console.errors import CommandError
from app.doctor.findings import Finding


@click.command(params=list(serve.params))
def doctor(**flags: Any) -> int:
    """Check serve's settings, and say what to change."""
    try:
        findings = asyncio.run(_examine(flags))
    except CommandError as error:
        findings = [Finding("wrong", "settings", str(error))]
    for verdict, subject, text in findings:
        # Some of the text came from whatever answered at the public URL.
        print(f"{verdict:<6}{subject:<12}{''.join(char if char.isprintable() else ' ' for char in text)}")
    return int(any(finding.verdict == "wrong" for finding in findings))


async def _examine(flags: dict[str, Any]) -> list[Finding]:
    # Imported here, so that `--help` does not load the database's drivers.
    from app.doctor.database import check_database
    from app.doctor.nats import check_nats
    from app.doctor.network import check_network
    from app.doctor.sandbox import check_sandbox
    from app.doctor.settings import check_file_limit, check_settings

    settings = read_settings(flags)
    return [
        *check_settings(settings),
        *await check_database(settings),
        *(await check_nats(settings.nats_url) if settings.nats_url else ()),
        check_file_limit(),
        await check_sandbox(),
        *await check_network(settings),
    ]
