"""Casting a spell, and using the buff, an item or a special."""

from msgspec.structs import replace

from gmdesk.core.engine.dice import Parts
from gmdesk.core.engine.specials import ACTION, ReadySpecial
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.play.using import ask_targets, special_options, usable_specials
from gmdesk.core.text.markup import with_plain_links
from gmdesk.games.stripped_down.actions import attacks
from gmdesk.games.stripped_down.actions.stage import StrippedStage
from gmdesk.games.stripped_down.engine import turn
from gmdesk.games.stripped_down.engine.fighter import Fighter

BUFF = "buff"  # the choice of a buff that is only words


def has_plain_buff(who: Fighter) -> bool:
    """Whether its buff is only words, which the GM must apply."""
    buff = who.creature.buff
    return bool(buff.text) and not buff.specials


def buff_label(who: Fighter) -> str:
    buff = who.creature.buff
    return f"Buff {max(0, buff.uses - buff.spent)}/{buff.uses}"


def use_power(stage: StrippedStage) -> None:
    user = stage.actor("Who casts, or uses something?")
    options = special_options(stage.fight, user)
    if has_plain_buff(user):
        options.append(Option(BUFF, buff_label(user), user.creature.buff.text))
    if not options:
        raise UserError(f"{user.name} has no spell, buff, item or special to use.")
    chosen = stage.answers.choose("power", f"What does {user.name} use?", options, options[0].value)
    if chosen == BUFF:
        _use_plain_buff(stage, user)
    else:
        use_special(stage, user, usable_specials(user)[chosen])


def use_special(stage: StrippedStage, user: Fighter, special: ReadySpecial) -> None:
    """Use a special, and tick off what it takes of the turn.

    An action takes the place of one weapon's attack, and anything else is a secondary action.
    """
    targets = ask_targets(stage, user, special)
    if not user.can_pay(special.cost):
        stage.answers.warn(
            f"{user.name} has {user.bottles} of the {special.cost} bottles it costs."
        )
    if special.event == ACTION:
        _give_up_a_weapon(stage, user, special)
    else:
        attacks.take_secondary_action(stage, user)
    extras: Parts = ()
    if special.needs_roll and special.is_hostile():
        extras = attacks.roll_extras(stage, user, targets[0])
    elif special.needs_roll:
        extras = (("one-off", stage.answers.one_off()),)
    stage.fight.use(user, special, targets, extras)
    if special.event == ACTION:
        attacks.arm_next(stage, user, None, targets[0])


def _give_up_a_weapon(stage: StrippedStage, user: Fighter, special: ReadySpecial) -> None:
    """Spend the weapon attack that an action replaces: the last, unless the GM picks another."""
    attacks.warn_if_interrupted(stage, user)
    unused = {mode.key: mode for mode in turn.unused_weapons(user)}
    if unused:
        options = [Option(key, f"In place of {mode.name}") for key, mode in unused.items()]
        turn.give_up(
            user, unused[stage.answers.pick("instead", "", "W", options, options[-1].value)]
        )
    elif stage.fight_record is not None:
        stage.answers.warn(
            f"{special.title} replaces a weapon attack, and {user.name} has none left."
        )


def _use_plain_buff(stage: StrippedStage, user: Fighter) -> None:
    buff = user.creature.buff
    if buff.spent >= buff.uses:
        stage.answers.warn(f"{user.name} has no use of the buff left today.")
    stage.edit(user, buff=replace(buff, spent=min(buff.uses, buff.spent + 1)))
    attacks.take_secondary_action(stage, user)
    news = stage.label = f"{user.name} uses the buff"
    stage.fight.tell(f"{news}. {with_plain_links(buff.text)}", user)
    stage.answers.warn("Afterwards, add what the buff does as a condition, damage or healing.")
    stage.answers.review()


ACTIONS = (
    Action(
        ActionKey.POWER,
        "Use a spell, the buff or an item",
        use_power,
        Scope.TURN,
        "P",
        short_label="Spell, buff or item",
    ),
)
