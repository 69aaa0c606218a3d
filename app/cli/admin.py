"""`ringside admin`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import IO, TYPE_CHECKING, Any, TypeVar

import click

from app.cli.serve import read_settings
from app.console.errors import CommandError

if TYPE_CHECKING:
    from app.server.site import Site

T = TypeVar("T")
_PLACE = click.Choice(["room", "season"])
_STORAGE = "ringside.storage"


def _keep(ctx: click.Context, option: click.Parameter, value: str | None) -> None:
    if value is not None:
        ctx.meta.setdefault(_STORAGE, {})[option.name] = value


def _with_storage(command: click.Command) -> click.Command:
    """Serve's flags, which may stand before or after the subcommand."""
    for flag, metavar, help in (
        ("--data-dir", "DIR", "where the SQLite file is kept (default ./data)"),
        ("--database-url", "URL", "a PostgreSQL database to use instead of SQLite"),
        ("--public-url", "URL", "the address to put in links"),
    ):
        command.params.append(click.Option([flag], metavar=metavar, help=help, expose_value=False, callback=_keep))
    return command


@click.group(no_args_is_help=False)
def admin() -> None:
    """Moderate the site, whether or not it is running."""


@admin.command()
@click.argument("words", nargs=-1)
def find(words: tuple[str, ...]) -> None:
    """Find people, and all that they publish, by name, id, code or link."""
    _show(_using(lambda site: site.search.find(" ".join(words))))


@admin.command()
@click.argument("person", required=False)
def people(person: str | None) -> None:
    """List the operators, approved and banned, or all that PERSON has."""

    async def read(site: "Site") -> list[Any]:
        if person is None:
            return await site.search.singled_out()
        return [await site.search.one("person", person), *await site.search.belonging_to(person)]

    _show(_using(read))


@admin.command()
@click.argument("kind", type=_PLACE)
@click.argument("target")
def messages(kind: Any, target: str) -> None:
    """List the public messages of a room or a season."""

    async def read(site: "Site") -> list[Any]:
        return await site.search.public_talk(await site.search.one(kind, target))

    _print((said.id, f"{said.name} ({said.author})", said.text) for said in _using(read)[::-1])


@admin.command()
def reports() -> None:
    """List the oldest reports."""
    from app.moderation.outcomes import Queued, with_outcomes

    async def read(site: "Site") -> list[Queued]:
        return await with_outcomes(await site.reports.oldest(), site.search)

    def columns(queued: Queued) -> Iterable[object]:
        report = queued.report
        yield from (report.id, _when(report.at), report.what, f"{report.kind} {report.target}")
        yield from [f"message {report.message}"] if report.message else ()
        yield from [f"of {report.accused[1]} ({report.accused[0]})"] if report.accused else ()
        yield f"“{report.quote}”"
        yield f"from {report.reporter[1] if report.reporter else 'a visitor'}{report.note and f': {report.note}'}"
        yield from queued.done

    _print(map(columns, _using(read)))


@admin.command()
@click.option("--last", type=click.IntRange(1, 100_000), default=50, help="how many acts (default 50)")
def log(last: int) -> None:
    """Show what operators have done."""
    _print((_when(act.at), act.by, act.text) for act in _using(lambda site: site.act_log.latest(last))[::-1])


@admin.command()
def invitations() -> None:
    """List the invitations that can still be used."""
    found = _using(lambda site: site.invitations.open())
    _print((each.id, f"{each.uses_left} left", f"until {_when(each.ends_at)}", each.note) for each in found)


@admin.command()
@click.argument("person", required=False)
@click.option("--new", metavar="NAME", help="make a new identity, and print its sign-in link")
@click.option("--remove", is_flag=True, help="take it away")
def operator(person: str | None, new: str | None, remove: bool) -> None:
    """Make an operator of PERSON, an id, or of a new identity."""
    if (person is None) == (new is None) or (new and remove):
        raise click.UsageError("give either a person's id or --new NAME")
    if new is None:
        _perform("operator", person=person, on=not remove)
    else:
        _perform("new-operator", called=new)


@admin.command()
@click.argument("person")
@click.option("--remove", is_flag=True, help="take it away")
def approve(person: str, remove: bool) -> None:
    """Let a person create rooms and seasons where that needs approval."""
    _perform("approve", person=person, on=not remove)


@admin.command()
@click.argument("mode", type=click.Choice(["open", "approved", "invited"]), required=False)
def mode(mode: str | None) -> None:
    """Show or set whom the site admits."""
    if mode:
        _perform("mode", mode=mode)
    else:
        print(_using(_policy).mode)


@admin.command()
@click.argument("file", type=click.File(encoding="utf-8-sig", errors="replace"), required=False)
@click.option("--remove", is_flag=True, help="take the page down")
def about(file: IO[str] | None, remove: bool) -> None:
    """Show the page of rules and contact, or set it from a Markdown FILE."""
    if file or remove:
        _perform("about", text=file.read(1_000_000) if file and not remove else "")
    else:
        print(_using(_policy).about)


@admin.command()
@click.argument("reports", nargs=-1, required=True)
def dismiss(reports: tuple[str, ...]) -> None:
    """Take reports out of the queue."""
    _perform("dismiss", reports=" ".join(reports))


def _add_act(verb: str, help: str, *params: click.Parameter) -> None:
    """A subcommand whose parameters are its act's fields."""

    def perform(**fields: object) -> None:
        _perform(verb, **{name: value for name, value in fields.items() if value is not None})

    admin.add_command(click.Command(verb, callback=perform, params=list(params), help=help))


_person, _target, _place = click.Argument(["person"]), click.Argument(["target"]), click.Argument(["kind"], type=_PLACE)
_add_act(
    "unlist", "Take a room off the lists for good.", click.Argument(["kind"], type=click.Choice(["room"])), _target
)
_add_act("close", "End a room or a season, and its talk.", _place, _target)
_add_act(
    "delete", "Delete anything but a person for good. KIND is as `find` gives it.", click.Argument(["kind"]), _target
)
_add_act("delete-message", "Delete a public or reported message.", _place, _target, click.Argument(["message"]))
_add_act("rename", "Change a person's name.", _person, click.Argument(["to"], metavar="NAME"))
_add_act("ban", "Refuse a person everything.", _person, click.Option(["--reason"], help="what they are told"))
_add_act("unban", "Lift a ban.", _person)
_add_act("sign-in-link", "Print a new sign-in link for a person, whose tables are told.", _person)
_add_act(
    "invite",
    "Print a link that admits and approves whoever uses it.",
    click.Option(["--uses"], type=int, help="how many people can use it (default 1)"),
    click.Option(["--days"], type=int, help="how long it lasts (default 14)"),
    click.Option(["--note"], help="whom it is for"),
)
_add_act("uninvite", "Withdraw an invitation.", click.Argument(["invitation"]))
for _command in (admin, *admin.commands.values()):
    _with_storage(_command)


def _perform(verb: str, **fields: object) -> None:
    from app.moderation.acts import ACTS, MakesLink
    from app.moderation.performer import Performer
    from app.moderation.remote import PATIENCE, have_performed
    from app.server.site import open_site
    from app.tokens import new_token, token_hash
    from app.web.forms import validated

    token = new_token()

    async def perform(outside: "Site") -> list[str]:
        @asynccontextmanager
        async def stand_in() -> AsyncIterator[Performer]:
            # If a server started just now, opening the site would wait for as long as that one runs.
            async with asyncio.timeout(PATIENCE) as opening, open_site(settings, standing_in=True) as site:
                opening.reschedule(None)
                yield site.performer

        settings, act = outside.settings, validated(ACTS[verb], {**fields, "link_hash": token_hash(token)})
        outcome = await have_performed(act, outside.act_log, stand_in)
        if outcome.state == "refused":
            raise CommandError(outcome.text)
        address = settings.public_url or f"http://127.0.0.1:{settings.port}"
        return [outcome.text, f"{address}{act.under}/{token}"] if isinstance(act, MakesLink) else [outcome.text]

    print(*_using(perform), sep="\n")


def _using(work: Callable[["Site"], Awaitable[T]]) -> T:
    """`work` gets a site that is not started and does not own its database, so it can only read."""
    # Imported here, so that `--help` does not load the server.
    from app.refusals import Refusal
    from app.server.site import Site
    from app.storage.backends import backend_for
    from app.storage.database import FAULTS, NotRead
    from app.storage.lone import LoneDatabase

    settings = read_settings(click.get_current_context().meta.get(_STORAGE, {}))

    async def run() -> T:
        database = LoneDatabase(backend_for(settings.database_url, settings.data_dir))
        try:
            return await work(Site(settings, database))
        except (NotRead, *FAULTS):
            raise CommandError(
                f"Cannot use a site in {database.backend.label}. Check --data-dir or --database-url,"
                " and that this version of Ringside has served it."
            ) from None
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        finally:
            await database.close()

    return asyncio.run(run())


async def _policy(site: "Site") -> Any:
    await site.policy.refresh()
    return site.policy


def _show(found: list[Any]) -> None:
    _print(
        (each.kind, each.id, each.title, *each.tags, ", ".join(f"{name} ({id})" for id, name in each.people))
        for each in found
    )


def _print(rows: Iterable[Iterable[object]]) -> None:
    """A line for each, with tabs between its columns. Line breaks are the only controls in people's text."""
    lines = ["\t".join(map(str, row)).replace("\n", " ⏎ ").rstrip() for row in rows]
    print(*lines or ["Nothing found."], sep="\n")


def _when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"
