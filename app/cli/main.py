"""Reads the command line and runs a subcommand.

A subcommand is a module of this package with `configure(parser)` and `run(args) -> int`. All of them are loaded for
every command, so each does its heavy imports inside `run`.
"""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from app.cli.errors import CommandError

COMMANDS = {
    "serve": "migrate the database and serve Ringside",
    "verify": "check a record's chance against its seed",
    "replay": "print the account of a match record",
    "analyse": "measure an Oxing Ring record against best play",
    "solve": "rebuild or audit the solved values of Oxing Ring",
    "simulate": "measure how bots do against each other",
    "lab": "measure the odds of a Ring Doctors bout",
}
# What a shell reports for a program ended by SIGINT and by SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    # A name that the terminal's encoding cannot spell should cost a character, not the whole account.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        args = _parse(sys.argv[1:] if argv is None else argv)
        status: int = args.run(args)
        sys.stdout.flush()
    except CommandError as error:
        print("ringside:", _one_line(str(error)), file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python flushes again at exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="ringside", description="Live games with secrets kept by the server.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        module = importlib.import_module(f"app.cli.{name}")
        command = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        module.configure(command)
        command.set_defaults(run=module.run)
    args, left_over = parser.parse_known_args(argv)
    if not left_over:
        return args
    # Only a parser with no subcommands can take a flag between two file names.
    if argv[0] in COMMANDS:
        return commands.choices[argv[0]].parse_intermixed_args(argv[1:])
    return parser.parse_args(argv)


def _one_line(message: str) -> str:
    """Messages quote file names and flags, which can hold line breaks and terminal escapes."""
    return "".join(char if char.isprintable() else " " for char in message)
