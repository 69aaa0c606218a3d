"""`ringside serve`."""

import argparse

from app.cli.errors import CommandError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default 127.0.0.1; 0.0.0.0 lets the network in)")
    parser.add_argument("--port", type=int, help="the port to listen on (default 8000)")
    parser.add_argument("--data-dir", metavar="DIR", help="where the SQLite file is kept (default ./data)")
    parser.add_argument("--database-url", metavar="URL", help="a PostgreSQL database to use instead of SQLite")
    parser.add_argument("--public-url", metavar="URL", help="the address to put in invite links")


def run(args: argparse.Namespace) -> int:
    from pydantic import ValidationError

    from app.launch import launch
    from app.refusals import StartupError
    from app.settings import Settings
    from engines.core.reading import explain

    flags = {name: value for name, value in vars(args).items() if name in Settings.model_fields and value is not None}
    try:
        launch(Settings(**flags))
    except ValidationError as error:
        raise CommandError(f"bad setting {explain(error.errors())}") from None
    except StartupError as error:
        raise CommandError(str(error)) from None
    return 0
