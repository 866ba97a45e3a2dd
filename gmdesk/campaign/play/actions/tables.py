"""Rolling on a random table, and going on to the fight or the find that it gives."""

from collections.abc import Mapping

from gmdesk.campaign.tables import results
from gmdesk.campaign.tables.rolling import TableRoller
from gmdesk.core import limits
from gmdesk.core.game import AnyGame, CampaignStage, CampaignView
from gmdesk.core.play.actions import Action, ActionKey, AnyAction, PresetAction, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.tables import RandomTable
from gmdesk.core.text.markup import with_plain_links
from gmdesk.core.text.wording import listed, several

_RESULT, _GIVEN, _THEN_FIGHT = "result", "given", "then-fight"
_TREASURE_TAG = "treasure"  # any words that such a table gives can be handed out


def roll_table(stage: CampaignStage) -> None:
    table: RandomTable = stage.subject(Kind.TABLE, "Roll on which table?")
    roller = TableRoller(stage.campaign, stage.answers)
    total = roller.total(table)
    if stage.answers.waiting:
        return
    with stage.answers.unasked():
        result = roller.result(table, total)
    for remark in (*roller.gaps, *results.unknown_monsters(stage.campaign, table, result)):
        stage.answers.warn(remark)
    stage.label = f"Roll on {table.name}"
    stage.fight.tell(f"{table.name}: {with_plain_links(result)}")
    if offers := _offers(stage, table, result):
        options = [Option(key, each.label, each.detail) for key, each in offers.items()]
        options.append(Option("log", "Only log it"))
        chosen = stage.answers.choose("next", "What now?", options, options[0].value)
        stage.follow_up = offers.get(chosen)


def _offers(stage: CampaignStage, table: RandomTable, result: str) -> dict[str, PresetAction]:
    """What can follow from a result, by the answer that chooses it."""
    campaign, fights = stage.campaign, _fights(stage.campaign, result)
    offers: dict[str, PresetAction] = {each.action: each for each in fights}
    names = [item.name for item in results.items_in(campaign, result)]
    if money := results.money_in(campaign, result):
        names.insert(0, f"{money} {campaign.game.currency}")
    if (names or _TREASURE_TAG in table.tags) and _treasure_action(campaign.game):
        find = ActionKey.HAND_OUT_FIND
        offers[find] = PresetAction(find, {_RESULT: result}, "Hand it out", listed(names))
        if fights:
            answers = {_RESULT: result, _THEN_FIGHT: "yes"}
            offers[_THEN_FIGHT] = PresetAction(find, answers, "Both", "The find, then the fight")
    return offers


def _fights(campaign: CampaignView, result: str) -> list[PresetAction]:
    fights = []
    if encounter := results.encounter_in(campaign, result):
        name = campaign.records(Kind.ENCOUNTER)[encounter].name
        fights.append(
            PresetAction(ActionKey.START, {Kind.ENCOUNTER: encounter}, "Start the encounter", name)
        )
    monsters = results.monsters_in(campaign, result)
    if lineup := ", ".join(f"{count} {monster.name}" for count, monster in monsters):
        who = ", ".join(several(count, monster.name) for count, monster in monsters)
        fights.append(
            PresetAction(ActionKey.QUICK_FIGHT, {"line-up": lineup}, "Start the fight", who)
        )
    return fights


def hand_out_find(stage: CampaignStage) -> None:
    """Hand out a result's money and its first item, or else its words. Other items follow."""
    result, given = stage.answers.given.get(_RESULT, ""), int(stage.answers.given.get(_GIVEN, 0))
    items = results.items_in(stage.campaign, result)[given:]
    money = 0 if given else results.money_in(stage.campaign, result)
    if items:
        give_treasure(stage, {items[0].kind: items[0].id}, money)
    else:
        words = "" if money else with_plain_links(result)[: limits.NAME_LENGTH].rstrip(".")
        give_treasure(stage, {"text": words}, money)
    then_fight = stage.answers.given.get(_THEN_FIGHT, "")
    if items[1:]:
        rest = {_RESULT: result, _GIVEN: str(given + 1), _THEN_FIGHT: then_fight}
        stage.follow_up = PresetAction(ActionKey.HAND_OUT_FIND, rest)
    elif then_fight:
        stage.follow_up = next(iter(_fights(stage.campaign, result)), None)


def give_treasure(stage: CampaignStage, answers: Mapping[str, str], money: int = 0) -> None:
    """Run the game's own way of handing things out, if it has one, with these answers given."""
    stage.answers.given |= {"amount": str(money), **answers}
    if action := _treasure_action(stage.campaign.game):
        action.run(stage)


def _treasure_action(game: AnyGame) -> AnyAction | None:
    return next((each for each in game.actions if each.key == ActionKey.TREASURE), None)


ACTIONS = (
    Action(
        ActionKey.ROLL_TABLE, "Roll on a table", roll_table, Scope.PARTY, "Ctrl+Shift+R", Kind.TABLE
    ),
    Action(ActionKey.HAND_OUT_FIND, "Hand out a find", hand_out_find, Scope.HIDDEN),
)
