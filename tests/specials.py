"""Short ways to give a creature a ready-made special, and to check that an action undoes whole."""

from msgspec.structs import replace

from gmdesk.core.records.kinds import Kind
from gmdesk.games import GAMES


def ready_made(game_key, name, **changes):
    [entry] = [each for each in GAMES[game_key].built_in(Kind.SPECIAL) if each.name == name]
    return replace(entry.special, **changes)


def add_monster(table, name, *specials, **fields):
    blank = table.campaign.game.catalogs[Kind.MONSTER].blank()
    return table.add(replace(blank, name=name, specials=specials, **fields))[0]


def switched_off(tried):
    """The answers that turn off every special of a preview."""
    return {switch.key: "no" for switch in tried.answers.switches if "#" in switch.key}


def state(table):
    stage = table.stage
    return stage.fight.turn, [(who.name, who.saved(), who.marks()) for who in stage.everyone]


def do_and_undo(table, action, rolls="", **given):
    """Do an action, with a check that its preview changes nothing and one undo takes it back."""
    before = state(table)
    preview = table.attempt(action, rolls, **given)
    assert state(table) == before
    done = table.do(action, rolls, **given)
    assert [line.text for line in done.lines] == [line.text for line in preview.lines]
    assert not done.answers.unused
    after = state(table)
    table.campaign.undo()
    assert state(table) == before
    table.campaign.redo()
    assert state(table) == after
    return done
