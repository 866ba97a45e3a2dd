"""The what-ifs beside a forecast, each a button that applies it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from gmdesk.core.records.prep import Encounter
from gmdesk.forecast.what_ifs import NOTICEABLE, Variant, WhatIf, what_ifs
from gmdesk.forecast.wording import what_if_text
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import button, column, label, literal

_SHOWN = 3


class WhatIfs(QWidget):
    def __init__(self, desk: Desk, apply: Callable[[Variant], object]) -> None:
        super().__init__()
        self._campaign, self._apply = desk.campaign, apply
        self.shown: list[WhatIf] = []
        self.worker = desk.worker(self, self._show)
        self.buttons = [
            button("", partial(self._choose, place), role="link", hint="Make it so")
            for place in range(_SHOWN)
        ]
        self._waiting = label("Weighing what-ifs…", "muted")
        self.setLayout(column(self._waiting, *self.buttons, gap=0))
        self.clear()

    def weigh(self, encounter: Encounter, fresh: bool) -> None:
        def job() -> Iterator[list[WhatIf] | None]:
            yield (yield from what_ifs(self._campaign, encounter, fresh))

        self._waiting.show()
        self.worker.start(job())

    def clear(self) -> None:
        self.worker.stop()
        self._show([])

    def _show(self, found: list[WhatIf]) -> None:
        self._waiting.hide()
        self.shown = [each for each in found if abs(each.by) >= NOTICEABLE][:_SHOWN]
        for place, each in enumerate(self.buttons):
            each.setVisible(place < len(self.shown))
            if place < len(self.shown):
                each.setText(literal(what_if_text(self.shown[place])))
                each.setAccessibleName(what_if_text(self.shown[place]))

    def _choose(self, place: int) -> None:
        self._apply(self.shown[place].variant)
