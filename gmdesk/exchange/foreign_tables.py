"""A spreadsheet of another game's monsters, with a column for Hit Dice and one for AC."""

from collections.abc import Sequence
from dataclasses import dataclass

from gmdesk.core.game import AnyGame
from gmdesk.core.notation.reading import Cells
from gmdesk.exchange import hit_dice, labelled
from gmdesk.exchange.conversion import converted
from gmdesk.exchange.formulas import unguarded
from gmdesk.exchange.naming import tidied
from gmdesk.exchange.parsed import ParsedEntry
from gmdesk.exchange.scales import Scale, is_foreign

_NEEDED = {labelled.NAME, labelled.HD, labelled.AC}
_NOT_CONVERTED = (labelled.MORALE, labelled.POWERS, labelled.OTHER)


def labels_of(header: Sequence[str]) -> list[str | None] | None:
    """Each column's field, if the header could be that of another game's monsters."""
    labels = [labelled.label_of(cell) for cell in header]
    return labels if {*labels} >= _NEEDED and labelled.OWN_STAT not in labels else None


@dataclass(frozen=True)
class ForeignTable:
    game: AnyGame
    header: Sequence[str]
    labels: Sequence[str | None]
    scale: Scale | None  # as the GM has said

    @property
    def used(self) -> list[str | None]:
        """The labels of the columns that the conversion reads, which are the first of each."""
        return [
            label if label not in _NOT_CONVERTED and self.labels.index(label) == place else None
            for place, label in enumerate(self.labels)
        ]

    def looks_foreign(self, rows: Sequence[list[str]]) -> bool:
        """Whether a third of these rows or more show another game's numbers."""
        filled = [fields for fields in map(self.cells, rows) if fields.get(labelled.HD)]
        return bool(filled) and 3 * sum(map(is_foreign, filled)) >= len(filled)

    def cells(self, row: list[str]) -> dict[str, str]:
        fields = {labelled.NAME: ""}
        for label, cell in zip(self.labels, row, strict=False):
            if label and not fields.get(label):
                text = unguarded(cell).strip()
                is_words = label in (labelled.NAME, labelled.NOTES)
                fields[label] = text if is_words else labelled.without_label(label, text)
        return fields

    def found(self, where: str, row: list[str], cells: Cells) -> ParsedEntry:
        """The converted monster, whose source text holds the whole row."""
        pairs = zip(self.header, row, strict=False)
        text = "; ".join(f"{head.strip()}: {cell.strip()}" for head, cell in pairs if cell.strip())
        fields = {**cells, labelled.NAME: tidied(cells[labelled.NAME])}
        return converted(self.game, hit_dice.read_monster(fields, self.scale, text), where)
