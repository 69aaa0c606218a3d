"""`ringside serve`."""

from typing import Any

import click
from pydantic import ValidationError

from app.console.errors import CommandError
from engines.core.reading import explain


@click.command()
@click.option("--host", help="the address to listen on (default 127.0.0.1; 0.0.0.0 lets the network in)")
@click.option("--port", type=int, metavar="PORT", help="the port to listen on (default 8000)")
@click.option("--data-dir", metavar="DIR", help="where the SQLite file is kept (default ./data)")
@click.option("--database-url", metavar="URL", help="a PostgreSQL database to use instead of SQLite")
@click.option("--public-url", metavar="URL", help="the address to put in invite links")
def serve(**flags: Any) -> None:
    """Migrate the database and serve Ringside."""
    # Imported here, so that `--help` does not load the server.
    from app.launch import launch
    from app.refusals import StartupError
    from app.settings import Settings

    try:
        launch(Settings(**{name: value for name, value in flags.items() if value is not None}))
    except ValidationError as error:
        raise CommandError(f"bad setting {explain(error.errors())}") from None
    except StartupError as error:
        raise CommandError(str(error)) from None
