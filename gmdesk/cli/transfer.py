"""gmdesk import, gmdesk export"""

from argparse import Namespace
from pathlib import Path
from typing import Any

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.saving import save_file
from gmdesk.cli.output import say, warn, write
from gmdesk.core.errors import UserError
from gmdesk.core.names import listed
from gmdesk.core.records import Kind
from gmdesk.games import GAMES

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
    parser.set_defaults(run=_import)

    parser = commands.add_parser("export", help="write entries, or the whole campaign")
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    parser.add_argument("what", choices=[*_KINDS, "all"])
    parser.add_argument("--format", choices=["json", "csv"], default="json")
    parser.add_argument("--own", action="store_true", help="leave out the built-in entries")
    parser.add_argument("-o", dest="output", type=Path, metavar="FILE", help="write to a file")
    parser.set_defaults(run=_export)


def _import(given: Namespace) -> None:
    from gmdesk.exchange.arrival import Verdict, planned
    from gmdesk.exchange.decoding import EncodingNeededError
    from gmdesk.exchange.haul import KindNeededError, Problem, shortened
    from gmdesk.exchange.sources import Importer

    with Campaign.open(given.campaign, GAMES) as campaign:
        try:
            importer = Importer(campaign, GAMES, _KINDS.get(given.kind), encoding=given.encoding)
            haul = importer.read(given.source)
        except KindNeededError as error:
            raise UserError(f"{str(error).rstrip('.')}; say which with --as.") from error
        except EncodingNeededError as error:
            ways = (f"{name} for “{word}”" for name, word in error.spellings.items())
            raise UserError(f"{error} Give --encoding {listed(ways, 'or')}.") from error
        arrival = planned(campaign, haul)
        if not haul.found and not haul.state:
            *earlier, last = arrival.problems
            warn(*(f"{given.source}: {problem}" for problem in earlier))
            raise UserError(f"{given.source}: {last}")
        arrival.commit(campaign)
    lines = list(haul.remarks)
    for item, verdict in zip(haul.items, arrival.verdicts, strict=True):
        if isinstance(verdict, Problem):
            lines.append(str(verdict))
        elif isinstance(verdict, Verdict) and verdict.warnings:
            name, warnings = shortened(verdict.record.name), "; ".join(verdict.warnings)
            lines.append(f"{item.where} ({name}): warning: {warnings}.")
    warn(*(f"{given.source}: {line}" for line in lines))
    say(arrival.summary())


def _export(given: Namespace) -> None:
    from gmdesk.exchange import documents, export

    kind = _KINDS.get(given.what)
    if kind is None and given.format == "csv":
        raise UserError(f"All of {given.campaign} is not one table; export it as JSON.")
    with Campaign.open(given.campaign, GAMES, read_only=True) as campaign:
        if kind is not None and kind not in campaign.game.catalogs:
            raise UserError(f"{given.campaign} is for a game that has no {kind.plural}.")
        if kind is None:
            content = documents.whole_document(campaign, given.own)
        elif given.format == "csv":
            table = export.table(campaign, kind, export.entries_of(campaign, kind, given.own))
            content = export.csv_bytes(table, for_excel=given.output is not None)
        else:
            content = documents.entry_list(campaign, export.entries_of(campaign, kind, given.own))
        warn(*(f"{given.campaign}: {each}" for each in export.cautions(campaign, content)))
        if given.output is not None:
            save_file(given.output, content)
        else:
            write(content)
