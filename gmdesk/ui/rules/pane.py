"""The Rules pane: the authors' rules, gmdesk's rulings, and this table's house rules."""

from functools import partial

from gmdesk.core.blocks import Block, Heading, Markdown, Text, Title
from gmdesk.core.rulebook.options import GameOption
from gmdesk.core.rulebook.topics import Topic, topics
from gmdesk.core.text.names import fold, holds
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.base.pane import Pane
from gmdesk.ui.base.requests import PaneRequest, ShowRule
from gmdesk.ui.widgets.basics import button, panel, row, search_field
from gmdesk.ui.widgets.card_view import CardView
from gmdesk.ui.widgets.cells import Value, Words
from gmdesk.ui.widgets.tables import CellModel, CellTable

HOUSE_RULES = Topic(title="House rules", section="This table")


class _TopicModel(CellModel):
    def cell(self, item: Topic, _column: int) -> Value:
        return Words(item.title, item.section)


class RulesPane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._topics = [*topics(desk.game), HOUSE_RULES]
        self.search = search_field("Search the rules")
        self.table = CellTable("Topics", _TopicModel([""]), [0])
        self.card = CardView("Rule")
        self.setLayout(
            row((panel(self.search, (self.table, 1)), 2), (panel(self.card, margin=16), 4))
        )
        self.tools.setLayout(
            row(button("House rules…", partial(desk.commands.run, CommandKey.SETTINGS), "settings"))
        )
        self.setFocusProxy(self.search)
        self.table.steer_from(self.search)
        self.search.textChanged.connect(self._refill)
        self.table.selectionModel().currentRowChanged.connect(self._show_topic)
        self._refill()

    def refresh(self) -> None:
        self.heading_changed.emit("", self.desk.game.credit)
        self._show_topic()

    def serve(self, request: PaneRequest) -> None:
        if isinstance(request, ShowRule):
            self.show_topic(request.title)

    def show_topic(self, title: str) -> None:
        self.search.clear()
        self.table.go_to([topic.title for topic in self._topics].index(title))

    def _refill(self) -> None:
        words = fold(self.search.text()).split()
        found = [
            t for t in self._topics if holds(f"{t.title} {t.section} {t.text} {t.ruling}", words)
        ]
        self.table.cells.show_rows(sorted(found, key=lambda topic: not holds(topic.title, words)))
        self.table.go_to(0)
        self._show_topic()

    def _show_topic(self) -> None:
        topic: Topic | None = self.table.current
        if topic is None:
            self.card.show_blocks([Text("No rule has those words. Try fewer.")])
            return
        blocks: list[Block] = [Title(topic.title, topic.section)]
        for heading, text in (("The author's rule", topic.text), ("gmdesk's ruling", topic.ruling)):
            blocks += [Heading(heading), Markdown(text)] if text else []
        options = [
            o for o in self.desk.game.options if o.key in topic.options or topic is HOUSE_RULES
        ]
        if options:
            blocks += [Heading("At this table"), *map(self._option, options)]
        self.card.show_blocks(blocks)

    def _option(self, option: GameOption) -> Text:
        value = self.campaign.rules[option.key]
        is_changed = option.house_rule and value != option.default
        return Text(f"{option.label} {option.choices[value]}.", "House rule" if is_changed else "")
