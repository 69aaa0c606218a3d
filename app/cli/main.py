"""Finds the subcommands, runs one, and turns how it ended into an exit status."""

import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

import click

import app.games
from app import __version__
from app.console.errors import CommandError
from app.refusals import StartupError
from engines.core.errors import OptionsError

_SHARED_COMMANDS = ("serve", "doctor", "admin", "verify", "replay", "simulate", "playtest", "backup", "restore")
# What a shell reports for a program ended by SIGINT and by SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _LazyGroup(click.Group):
    """Imports a subcommand only when it is asked for, so that none slows the start of another."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_SHARED_COMMANDS, *_game_commands()]

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _SHARED_COMMANDS:
            return _game_commands().get(name)
        module = import_module("app.cli.backup" if name == "restore" else f"app.cli.{name}")
        command: click.Command = getattr(module, name)
        return command


def _game_commands() -> dict[str, click.Command]:
    """Collects the click commands in every `app.games.<game>.commands`."""
    names = [f"app.games.{game.name}.commands" for game in pkgutil.iter_modules(app.games.__path__) if game.ispkg]
    members = [member for name in names if find_spec(name) for member in vars(import_module(name)).values()]
    return {member.name: member for member in members if isinstance(member, click.Command) and member.name}


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command line and returns its exit status."""
    # A name that the terminal's encoding cannot spell should cost a character, not the whole account.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    group = _LazyGroup(help="Live games with secrets kept by the server.", no_args_is_help=False)
    click.version_option(__version__, message="ringside %(version)s")(group)
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        # Not click's own `main`, which exits 1 on a closed pipe and prints a line on Ctrl-C.
        with group.make_context("ringside", words, help_option_names=["-h", "--help"]) as ctx:
            status: int = group.invoke(ctx) or 0
        sys.stdout.flush()
    except click.exceptions.Exit as shown_help:
        return shown_help.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "ringside"
        return _fail(f"{error.format_message().removesuffix('.')} (see {command} --help)")
    except (CommandError, OptionsError, StartupError) as error:
        return _fail(str(error))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python flushes again at exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _fail(message: str) -> int:
    # Messages quote file names and flags, which can hold line breaks and terminal escapes.
    print("ringside:", "".join(char if char.isprintable() else " " for char in message), file=sys.stderr)
    return 2
