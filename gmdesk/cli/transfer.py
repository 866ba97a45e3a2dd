"""gmdesk import, gmdesk export"""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gmdesk.campaign.saving import save_file
from gmdesk.cli.output import say, warn, write
from gmdesk.cli.reading import reading
from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.games import GAMES

if TYPE_CHECKING:
    from gmdesk.exchange.arrival import ImportDecision, ImportPlan

_SCALES = ("own", "descending", "ascending")
_KINDS = {kind.plural: kind for kind in (Kind.CHARACTER, Kind.MONSTER, Kind.TRAP, Kind.POISON)}


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("import", help="add the entries of a spreadsheet, text or JSON")
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    parser.add_argument("source", type=Path, metavar="SOURCE")
    parser.add_argument(
        "--as", dest="kind", choices=_KINDS, help="what it holds, if its content does not say"
    )
    parser.add_argument(
        "--encoding", default="", metavar="NAME", help="of a text file, such as cp1250"
    )
    parser.add_argument(
        "--scale",
        choices=_SCALES,
        help="of monsters' numbers: the game's own, or old-school with that kind of AC",
    )
    parser.add_argument(
        "--update", action="store_true", help="bring entries of the same name into line with it"
    )
    parser.set_defaults(run=_import)

    parser = commands.add_parser("export", help="write entries, or the whole campaign")
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    parser.add_argument("what", choices=[*_KINDS, "all"])
    parser.add_argument("--format", choices=["json", "csv"], default="json")
    parser.add_argument("--own", action="store_true", help="leave out the built-in entries")
    parser.add_argument("-o", dest="output", type=Path, metavar="FILE", help="write to a file")
    parser.set_defaults(run=_export)


def _import(given: Namespace) -> None:
    from gmdesk.exchange.arrival import planned
    from gmdesk.exchange.haul import KindNeededError
    from gmdesk.exchange.scales import Scale
    from gmdesk.exchange.sources import Importer

    kind, scale = _KINDS.get(given.kind), Scale(given.scale) if given.scale else None
    with reading(given.campaign, read_only=False) as campaign:
        try:
            importer = Importer(campaign, GAMES, kind, encoding=given.encoding, scale=scale)
            haul = importer.read(given.source)
        except KindNeededError as error:
            raise UserError(f"{str(error).rstrip('.')}; say which with --as.") from error
        arrival = planned(campaign, haul, updating=range(len(haul.items)) if given.update else ())
        if not haul.found and not haul.state:
            *earlier, last = arrival.problems
            warn(*(f"{given.source}: {problem}" for problem in earlier))
            raise UserError(f"{given.source}: {last}")
        arrival.commit(campaign)
    warn(*(f"{given.source}: {line}" for line in _remarks(arrival)))
    say(arrival.summary())


def _remarks(arrival: "ImportPlan") -> list[str]:
    """How the file was read, and then whatever there is to say of each item."""
    from gmdesk.exchange.arrival import ImportDecision
    from gmdesk.exchange.decoding import code_page_taken
    from gmdesk.exchange.haul import Problem, shortened
    from gmdesk.exchange.scales import scales_taken

    haul, lines = arrival.haul, []
    if code_page := code_page_taken(haul):
        lines.append(f"{code_page} For other letters, give --encoding, such as cp1250 or cp1254.")
    if scales := scales_taken(haul.scales):
        lines.append(f"{scales} For another, give --scale own, descending or ascending.")
    lines += haul.remarks
    for item, verdict in zip(haul.items, arrival.verdicts, strict=True):
        if isinstance(verdict, Problem):
            lines.append(str(verdict))
        elif isinstance(verdict, ImportDecision) and (verdict.warnings or verdict.update):
            opening = f"{item.where} ({shortened(verdict.record.name)}):"
            if verdict.warnings:
                lines.append(f"{opening} warning: {'; '.join(verdict.warnings)}.")
            if verdict.update:
                lines.append(f"{opening} {_difference(verdict)}")
    return lines


def _difference(verdict: "ImportDecision") -> str:
    update = verdict.update
    assert update is not None
    if verdict.is_updated:
        return f"updated {update}."
    if not update.is_allowed:
        return f"differs in {update} from the built-in entry, which is never updated."
    if verdict.is_new:
        return f"added, since it differs in {update}. With --update it would update that entry."
    return f"differs in {update}. Give --update to take the file's."


def _export(given: Namespace) -> None:
    from gmdesk.exchange import documents, export

    kind = _KINDS.get(given.what)
    if kind is None and given.format == "csv":
        raise UserError(f"All of {given.campaign} is not one table; export it as JSON.")
    with reading(given.campaign) as campaign:
        if kind is not None and kind not in campaign.game.catalogs:
            raise UserError(f"{given.campaign} is for a game that has no {kind.plural}.")
        if kind is None:
            content = documents.whole_document(campaign, given.own)
        elif given.format == "csv":
            table = export.table(campaign, kind, export.entries_of(campaign, kind, given.own))
            content = export.csv_bytes(table, for_excel=given.output is not None)
        else:
            content = documents.entry_list(campaign, export.entries_of(campaign, kind, given.own))
        warn(*(f"{given.campaign}: {each}" for each in export.cautions(content)))
        if given.output is not None:
            save_file(given.output, content)
        else:
            write(content)
