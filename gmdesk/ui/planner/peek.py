"""A card for whatever was last picked on a page, so that looking it up never loses the page."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.lineups.lineup import groups_of, lineup_text
from gmdesk.campaign.maps.key import key_of
from gmdesk.campaign.prep import plans
from gmdesk.campaign.prep.encounters import ending_text
from gmdesk.campaign.prep.notes import as_markdown
from gmdesk.core.blocks import Block, Markdown, Text, Title
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.base import Entry, Foe, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Adventure, Encounter, Link, Note, Scene, SceneList
from gmdesk.core.rulebook.cards import card
from gmdesk.core.text.markup import without_title
from gmdesk.core.text.wording import listed
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.base.requests import PlayOnMap
from gmdesk.ui.planner.context import Context
from gmdesk.ui.planner.reader import ReadingCard
from gmdesk.ui.widgets.basics import column
from gmdesk.ui.widgets.chips import Chip, Chips
from gmdesk.ui.widgets.entry_uses import action_chips


def lineup_of(campaign: CampaignView, encounter: Encounter) -> str:
    try:
        groups = groups_of(campaign, encounter)
    except UserError as error:
        return str(error)
    hurt = [replace(each, monster=_as_wounded(each.monster)) for each in groups]
    return lineup_text(hurt) or "No one yet"


def _as_wounded(monster: Foe) -> Foe:
    return replace(monster, name=f"{monster.name} (wounded)") if monster.wounds else monster


def uses_of(context: Context, record: Record) -> list[Chip]:
    """What can be done with a record at the table, the usual thing first."""
    desk = context.desk
    answers = {Kind.SCENE.value: context.scene_id, record.kind.value: record.id}
    if isinstance(record, Note) and record.topic == "handout":
        return [
            Chip("Show to the players", partial(context.run_on, record, CommandKey.SHOW_HANDOUT))
        ]
    if isinstance(record, Note) and record.stats:
        return [Chip("Send into combat", partial(desk.perform, ActionKey.SEND_PERSON, answers))]
    if isinstance(record, Map):
        return [Chip("Play", partial(_play_on, desk, record))]
    return action_chips(desk, record, answers)


def _play_on(desk: Desk, map_: Map) -> None:
    desk.show(Kind.MAP, map_.id)
    desk.ask(PlayOnMap())


class LinkPreview(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.link: Link | None = None
        self.card = ReadingCard(context, "Picked", larger_by=0)
        self.uses = Chips("Use it now")
        self.setLayout(column((self.card, 1), self.uses, gap=4))
        self.card.followed.connect(self.show_record)

    def show_record(self, record: Record | None, heading: str = "") -> None:
        self.link = Link(record.kind, record.id) if record else None
        self.refresh()
        self.card.show_heading(heading)

    def refresh(self) -> None:
        record = plans.target(self._context.campaign, self.link)
        if record is None:
            self.card.show_blocks([])
            self.uses.show_chips([])
            return
        self.card.show_blocks(self._blocks(record))
        opening = Chip("Open", partial(self._context.open, record))
        self.uses.show_chips([*uses_of(self._context, record), opening])

    def _blocks(self, record: Record) -> Sequence[Block]:
        campaign = self._context.campaign
        if isinstance(record, Entry):
            return card(campaign.game, record, campaign.rules, campaign.play_state.clock)
        blocks: list[Block] = [Title(record.name, self._context.noun(record))]
        if isinstance(record, Note | Scene | Adventure):
            blocks.append(Markdown(without_title(record.text, record.name)))
        if isinstance(record, SceneList):
            for scene in plans.scenes_of(campaign, record):
                name = as_markdown(plans.scene_name(scene, record))
                blocks += [Markdown(f"### {name}"), Markdown(without_title(scene.text, scene.name))]
        elif isinstance(record, Map):
            blocks += [Text(pin.name, lead=str(pin.number)) for pin in key_of(campaign, record)]
        elif isinstance(record, Encounter):
            if (lineup := lineup_of(campaign, record)) != record.name:
                blocks.append(Text(lineup))
            if record.ending:
                blocks.append(Text(ending_text(record), small=True))
            traps = filter(None, map(campaign.records(Kind.TRAP).get, record.traps))
            if record.traps:
                blocks.append(Text(listed(trap.name for trap in traps), "Traps"))
            blocks.append(Markdown(record.notes))
        return blocks
