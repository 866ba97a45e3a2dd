"""gmdesk import, gmdesk export"""

from argparse import Namespace
from pathlib import Path
from typing import Any

from gmdesk.campaign.saving import save_file
from gmdesk.cli.output import say, warn, write
from gmdesk.cli.reading import add_campaign, reading
from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind, Trait, kinds_with
from gmdesk.exchange import documents, export
from gmdesk.exchange.decoding import EncodingNeededError, code_page_taken
from gmdesk.exchange.import_plan import ImportDecision, ImportPlan
from gmdesk.exchange.importer import Importer
from gmdesk.exchange.jobs import gc_paused
from gmdesk.exchange.notes_out import save_notes
from gmdesk.exchange.parsed import IMPORTED_AS, KindNeededError, Problem, shortened
from gmdesk.exchange.planning import planned
from gmdesk.exchange.scales import Scale, scales_taken
from gmdesk.games import GAMES

_IMPORTED = {kind.plural: kind for kind in IMPORTED_AS}
_EXPORTED = {kind.plural: kind for kind in kinds_with(Trait.SPREADSHEET | Trait.FILE)}


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "import", help="add characters, monsters, notes, maps and more from a file"
    )
    add_campaign(parser)
    parser.add_argument("source", type=Path, metavar="SOURCE", help="a file, or a folder of notes")
    parser.add_argument(
        "--as", dest="kind", choices=_IMPORTED, help="what it holds, if gmdesk cannot tell"
    )
    parser.add_argument(
        "--encoding",
        default="",
        metavar="NAME",
        help="if accented letters come out wrong: cp1250 or the like",
    )
    parser.add_argument(
        "--scale",
        choices=[scale.value for scale in Scale],
        help="the game that its monsters are from, if gmdesk guesses wrongly: gmdesk's own, "
        "an old-school one with descending or ascending AC, or 5e",
    )
    parser.add_argument(
        "--update", action="store_true", help="change entries of the same name to match the file"
    )
    parser.set_defaults(run=_import)

    parser = commands.add_parser("export", help="write one kind of thing, or the whole campaign")
    add_campaign(parser)
    parser.add_argument("what", choices=[*_EXPORTED, "all"], help="what to write")
    parser.add_argument(
        "--format",
        choices=["json", "csv", "markdown"],
        default="json",
        help="json (the default) for another campaign, csv for a spreadsheet, markdown for notes",
    )
    parser.add_argument("--own", action="store_true", help="leave out the built-in entries")
    parser.add_argument(
        "-o",
        dest="output",
        type=Path,
        metavar="FILE",
        help="write to this file, not to the screen; for Markdown, a folder",
    )
    parser.set_defaults(run=_export)


@gc_paused()
def _import(given: Namespace) -> None:
    kind = _IMPORTED.get(given.kind)
    scale = Scale(given.scale) if given.scale else None
    with reading(given.campaign, read_only=False) as campaign:
        try:
            importer = Importer(campaign, GAMES, kind, encoding=given.encoding, scale=scale)
            parsed = importer.read(given.source)
        except KindNeededError as error:
            raise UserError(f"{str(error).rstrip('.')}; say which with --as.") from error
        except EncodingNeededError as error:
            raise UserError(
                f"{str(error).rstrip('.')}; if it is text, give --encoding utf-8."
            ) from error
        if cause := parsed.why_nothing_was_read:
            raise UserError(f"{given.source}: {cause}")
        plan = planned(campaign, parsed, updating=range(len(parsed.items)) if given.update else ())
        plan.commit(campaign)
    warn(*(f"{given.source}: {line}" for line in _remarks(plan)))
    say(plan.summary())


def _remarks(plan: ImportPlan) -> list[str]:
    """How the file was read, and then whatever there is to say of each item."""
    parsed, lines = plan.parsed, []
    if code_page := code_page_taken(parsed):
        lines.append(f"{code_page} For other letters, give --encoding, such as cp1250 or cp1254.")
    if scales := scales_taken(parsed.scales):
        lines.append(f"{scales} If that is wrong, give --scale own, descending, ascending or 5e.")
    lines += filter(None, [parsed.left_in_notes, *parsed.remarks])
    for item, decision in zip(parsed.items, plan.decisions, strict=True):
        if isinstance(decision, Problem):
            lines.append(str(decision))
        elif isinstance(decision, ImportDecision) and (decision.warnings or decision.update):
            opening = f"{item.where} ({shortened(decision.record.name)}):"
            if decision.warnings:
                lines.append(f"{opening} warning: {'; '.join(decision.warnings)}.")
            if decision.update:
                lines.append(f"{opening} {_difference(decision)}")
    return lines


def _difference(decision: ImportDecision) -> str:
    update = decision.update
    assert update is not None
    if decision.is_updated:
        return f"updated {update}."
    if not update.is_allowed:
        return f"differs in {update} from the built-in entry, which is never updated."
    if decision.is_new:
        return f"added, since it differs in {update}. With --update it would update that entry."
    return f"differs in {update}. Give --update to take the file's."


def _export(given: Namespace) -> None:
    kind = _EXPORTED.get(given.what)
    if given.format == "markdown":
        _export_markdown(given, kind)
        return
    if kind is None and given.format == "csv":
        raise UserError(f"All of {given.campaign} does not fit one spreadsheet; export it as JSON.")
    if kind and given.format == "csv" and not kind.traits & Trait.SPREADSHEET:
        raise UserError(
            f"{kind.plural.capitalize()} do not fit a spreadsheet; export them as JSON."
        )
    with reading(given.campaign) as campaign:
        if kind is not None and kind not in campaign.game.record_types:
            raise UserError(f"{given.campaign} is for a game that has no {kind.plural}.")
        if kind is None:
            content = documents.whole_document(campaign, given.own)
        elif given.format == "csv":
            table = export.table(campaign, kind, export.records_of(campaign, kind, given.own))
            content = export.csv_bytes(table, for_excel=given.output is not None)
        else:
            content = documents.record_list(campaign, export.records_of(campaign, kind, given.own))
        warn(*(f"{given.campaign}: {each}" for each in export.cautions(content)))
        if given.output is not None:
            save_file(given.output, content)
        else:
            write(content)


def _export_markdown(given: Namespace, kind: Kind | None) -> None:
    if kind is not Kind.NOTE:
        raise UserError("Only notes are exported as Markdown.")
    if given.output is None:
        raise UserError("Notes go to a folder, a file each; name it with -o.")
    with reading(given.campaign) as campaign:
        save_notes(campaign, export.records_of(campaign, kind), given.output)
