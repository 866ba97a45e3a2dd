"""A spreadsheet of another game's entries, each row of which becomes labelled fields."""

from collections.abc import Sequence

from gmdesk.core.game import AnyGame
from gmdesk.core.notation.cells import is_nothing
from gmdesk.core.notation.reading import Cells
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange.foreign import labels
from gmdesk.exchange.foreign.conversion import converted
from gmdesk.exchange.foreign.lines import LABEL
from gmdesk.exchange.foreign.objects import cleaned
from gmdesk.exchange.foreign.signs import is_foreign
from gmdesk.exchange.formulas import unguarded
from gmdesk.exchange.parsed import ParsedEntry
from gmdesk.exchange.scales import Scale


def kind_in_header(header: Sequence[str]) -> Kind | None:
    """The kind of another game's entry that a table with this header could hold."""
    fields = {labels.label_of(cell) or "": "" for cell in header}
    if labels.NAME not in fields:
        return None
    has_effect = fields.keys() & {labels.EFFECT, labels.DAMAGE, labels.NOTES}
    is_poisons = labels.TYPE in fields and (labels.EFFECT in fields or labels.SAVE in fields)
    return labels.kind_of(fields) or (Kind.POISON if is_poisons and has_effect else None)


class ForeignTable:
    """Reads the rows of another game's table. `scale` is the GM's word on its monsters' numbers."""

    def __init__(self, game: AnyGame, header: Sequence[str], scale: Scale | None) -> None:
        self._game, self._scale = game, scale
        self.labels = [cleaned(cell) or None for cell in header]  # every named column is kept
        self.kind = kind_in_header(header)

    def looks_foreign(self, rows: Sequence[list[str]]) -> bool:
        """Whether a third of these rows or more show another game's numbers."""
        filled = [self.cells(row) for row in rows if any(map(str.isdigit, "".join(row)))]
        return bool(filled) and 3 * sum(map(is_foreign, filled)) >= len(filled)

    def cells(self, row: list[str]) -> labels.Fields:
        fields = {labels.NAME: ""}
        for word, cell in zip(self.labels, row, strict=False):
            if word is None:
                continue
            text, label = unguarded(cell).strip(), labels.label_of(word)
            if label in labels.NUMBERS and text[:1].isalpha():
                repeated = LABEL.match(text)  # some tables have "AC 16" under AC
                if repeated and labels.label_of(repeated[1]) == label:
                    text = text[repeated.end() :]
            elif label == labels.FEATURES:
                text = "\n".join(map(cleaned, text.replace("</p>", "\n").splitlines()))
            elif "<" in text and label != labels.NAME:
                text = cleaned(text)
            labels.put(fields, word, "" if label != labels.NAME and is_nothing(text) else text)
        return fields

    def found(self, where: str, cells: Cells) -> ParsedEntry:
        return converted(self._game, dict(cells), where, self._scale, kind=self.kind)
