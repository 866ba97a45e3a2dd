"""What the players may know. The display is given these values and nothing else.

They hold no ids, no initiative, no rolls and no fight's name, since each can tell of the hidden.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from itertools import islice

from msgspec import Struct

from gmdesk.campaign.campaign import Campaign, Notice
from gmdesk.campaign.maps.board import Token, health_share
from gmdesk.campaign.maps.overlays import Aim
from gmdesk.campaign.maps.players_board import PlayersBoard, players_board
from gmdesk.campaign.play.actions.exploring import squares_of
from gmdesk.core.blocks import Gauge
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.game import CampaignStage
from gmdesk.core.pictures import Pictures, pictures_in
from gmdesk.core.play.whereabouts import map_in_play
from gmdesk.core.records.fights import FightRecord, LogLine, log_prefix
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import JournalLine, Note
from gmdesk.core.records.public import is_public, public, public_text
from gmdesk.core.rulebook.portraits import Portrait, portrait_of
from gmdesk.core.text.markup import without_title

NEWS_LINES = 3
UNHURT, HURT, DOWN = "Unhurt", "Hurt", "Down"
_ROUGH_SHARES = {UNHURT: 1, HURT: 0.5, DOWN: 0}


class EnemyDetail(StrEnum):
    """How much is told of creatures other than the PCs."""

    WORDS = "words"
    CONDITIONS = "conditions"
    NUMBERS = "numbers"


class Figure(Struct, frozen=True):
    label: str  # empty between fights, off a map
    name: str
    is_hero: bool
    friendly: bool
    standing: bool
    state: str
    gauges: tuple[Gauge, ...] = ()  # health first; none where only the state is told
    conditions: tuple[str, ...] = ()
    portrait: Portrait | None = None


class PlayersView(Struct, frozen=True):
    figures: tuple[Figure, ...] = ()
    fighting: bool = False
    round: int = 0  # 0 until the order is set
    now: Figure | None = None
    next: Figure | None = None
    news: tuple[str, ...] = ()
    on_map: PlayersBoard | None = None


class Handout(Struct, frozen=True):
    title: str
    text: str  # Markdown
    pictures: dict[str, bytes] = {}  # those of the text, by id


def handout_of(note: Note, pictures: Pictures) -> Handout:
    """A note as it stands now: what the GM types into it afterwards is not shown."""
    shown = public(note)
    used = {each: content for each in pictures_in(shown.text) if (content := pictures.get(each))}
    return Handout(shown.name, without_title(shown.text, shown.name), used)


def recap_handout(recap: JournalLine, pictures: Pictures) -> Handout:
    return handout_of(Note(name="Last time", text=recap.text), pictures)


class _Sight(Struct, frozen=True):
    heard: int  # how many steps there had been
    round: int  # the real one
    seen: PlayersView
    shown: PlayersView


class PlayersViewSource:
    """Gives the players' view of a campaign. It must `hear` of every change."""

    def __init__(
        self, campaign: Campaign, stage: Callable[[], CampaignStage] | None = None
    ) -> None:
        self._campaign = campaign
        self._stage = stage or partial(CampaignStage, campaign)  # one to read, if any is at hand
        self._fight_id = ""
        self._public: list[LogLine] = []
        self._heard = 0
        self._last: dict[EnemyDetail, _Sight] = {}

    def hear(self, notice: Notice) -> None:
        """Keep up with the log, so that a long fight costs no more than a short one."""
        self._heard += 1
        for change in notice.of_kind(Kind.LOG):
            line = change.record
            is_mine = self._fight_id and line.id.startswith(log_prefix(self._fight_id))
            if is_mine and isinstance(line, LogLine) and line.public:
                if change.after is None:
                    self._public.pop()
                else:
                    self._public.append(line)

    def view(self, detail: EnemyDetail = EnemyDetail.WORDS, aim: Aim | None = None) -> PlayersView:
        """The players' view now.

        If a hidden creature opens a round, what ran out with the last round stays on view until the
        turn marker moves.
        """
        stage = self._real_stage()
        seen = shown = self._seen(stage, detail, aim)
        real_round = stage.fight_record.round if stage.fight_record else 0
        last = self._last.get(detail)
        if last and real_round > seen.round and self._heard - last.heard <= 1:
            has_just_turned = real_round > last.round and _cast(seen) == _cast(last.seen)
            shown = last.shown if has_just_turned or seen == last.seen else seen
        self._last[detail] = _Sight(self._heard, real_round, seen, shown)
        return shown

    def _seen(self, stage: CampaignStage, detail: EnemyDetail, aim: Aim | None) -> PlayersView:
        state = stage.fight_record
        if state is None:
            party = {who.id: _figure(stage, who, detail) for who in stage.party}
            return PlayersView(tuple(party.values()), on_map=_on_map(stage, party, None))
        seen = [who for who in stage.fight.turn_order if not who.seat.hidden]
        figures = {who.id: _figure(stage, who, detail) for who in seen}
        now = figures.get(state.seen_turn)
        later = (figures[who.id] for who in _to_come(stage) if who.id in figures)
        return PlayersView(
            figures=tuple(figures.values()),
            fighting=True,
            round=state.seen_round or min(1, state.round),
            now=now,
            next=now and next((each for each in later if each.standing), None),
            news=self._news(stage),
            on_map=_on_map(stage, figures, aim),
        )

    def _real_stage(self) -> CampaignStage:
        """The stage that the players see, which during a try-out is whatever that interrupted."""
        running = self._campaign.running_fight
        if running is None or running.try_out is None:
            return self._stage()
        stage = CampaignStage(self._campaign)
        stage.switch_to(self._campaign.get(FightRecord, running.try_out.resumes))
        return stage

    def _news(self, stage: CampaignStage) -> tuple[str, ...]:
        """The latest lines that tell only of those who are in sight now."""
        fight_id = stage.running.id
        if fight_id != self._fight_id:
            self._fight_id = fight_id
            self._public = [line for line in self._campaign.log(fight_id) if line.public]
        in_sight = {"", *(who.id for who in stage.everyone if not who.seat.hidden)}
        told = (
            public_text(line.public)
            for line in reversed(self._public)
            if in_sight.issuperset((line.actor, line.target, *line.others))
        )
        return tuple(islice(told, NEWS_LINES))[::-1]


def _cast(view: PlayersView) -> tuple[object, ...]:
    return view.round, view.now and view.now.label, [each.label for each in view.figures]


def _to_come(stage: CampaignStage) -> list[Combatant]:
    """The others, from the marked turn or from a hidden creature's, whichever is later."""
    state, order = stage.running, stage.fight.turn_order
    marked = next((n for n, who in enumerate(order) if who.id == state.seen_turn), 0)
    _, place = max((state.seen_round, marked), (stage.fight.round, stage.fight.turn))
    return [who for who in order[place + 1 :] + order[:place] if who.id != state.seen_turn]


def _figure(stage: CampaignStage, who: Combatant, detail: EnemyDetail) -> Figure:
    told = EnemyDetail.NUMBERS if who.is_hero else detail
    state = DOWN if not who.standing else HURT if who.wounds else UNHURT
    gauges: tuple[Gauge, ...] = ()
    conditions: list[str] = []
    if told is not EnemyDetail.WORDS:
        vitals = stage.campaign.game.vitals(stage.fight, who)
        gauges = (vitals.health, *vitals.resources) if told is EnemyDetail.NUMBERS else ()
        conditions += [mark for mark in vitals.states if mark not in vitals.private_states]
        conditions += [public_text(effect.name) for effect in who.effects if is_public(effect)]
    return Figure(
        label=who.seat.label if stage.fight_record or stage.party_map else "",
        name=public_text(who.name),
        is_hero=who.is_hero,
        friendly=who.on_party_side,
        standing=who.standing,
        state="Dead" if who.is_hero and who.dead else who.seat.gone.capitalize() or state,
        gauges=gauges,
        conditions=tuple(dict.fromkeys(conditions)),
        portrait=portrait_of(who.record, stage.campaign.pictures),
    )


def _on_map(
    stage: CampaignStage, figures: dict[str, Figure], aim: Aim | None
) -> PlayersBoard | None:
    map_ = map_in_play(stage)
    if map_ is None:
        return None
    squares = squares_of(stage, map_)
    turn = stage.fight_record.seen_turn if stage.fight_record else ""
    tokens = {
        who.id: Token(
            key=figure.label,
            label=figure.label,
            name=figure.name,
            square=squares[who.id],
            friendly=figure.friendly,
            health=health_share(who) if figure.gauges else _ROUGH_SHARES.get(figure.state, 0),
            standing=figure.standing,
            active=who.id == turn,
            portrait=figure.portrait,
            conditions=figure.conditions,
        )
        for who in stage.everyone
        if (figure := figures.get(who.id)) and who.id in squares and who.seat.gone != "fled"
    }
    return players_board(stage, map_, tokens, aim)
