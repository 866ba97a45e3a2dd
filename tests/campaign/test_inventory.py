"""Items in each game: quantities, charges, stowing, giving and the party's stash."""

import pytest

from gmdesk.campaign.play.actions.inventory import contents, stashes_of
from gmdesk.core.records.specials import Special
from gmdesk.games.stripped_down.records.equipment import Gear
from gmdesk.games.tiny_quest.records.equipment import Item
from tests.specials import do_and_undo

HEAL = (Special(heal="1"),)


class Pack:
    """The first two PCs of a table, and what they carry."""

    def __init__(self, table):
        self.table, self.game = table, table.campaign.game
        self.giver, self.taker = (each.name for each in table.campaign.party[:2])
        self.type = Item if self.game.currency else Gear
        self.pocket = self.game.inventory.pocket_for(self.type())
        table.edit(self.taker, **{self.pocket: []})

    def fill(self, name, **fields):
        self.table.edit(self.giver, wounds=3, **{self.pocket: [self.type(name=name, **fields)]})

    def of(self, holder):
        held = self.table.hero(holder) if isinstance(holder, str) else holder
        return [self.game.inventory.text(each) for each in getattr(held, self.pocket)]

    def give(self, **given):
        first = f"0 {self.pocket} 0"
        do_and_undo(self.table, "give", actor=self.giver, item=first, target=self.taker, **given)

    def use(self):
        do_and_undo(self.table, "use", actor=self.giver)


@pytest.fixture
def pack(table):
    return Pack(table)


def test_part_of_a_stack_is_given_and_stacks_up_again(pack):
    pack.fill("Torch", quantity=5)
    pack.give(amount=2)
    pack.give(amount=1)
    assert (pack.of(pack.giver), pack.of(pack.taker)) == (["Torch x2"], ["Torch x3"])


def test_a_stack_of_potions_is_used_up_one_at_a_time_between_fights(pack, table):
    pack.fill("Potion", quantity=2, specials=HEAL)
    for left in (["Potion"], []):
        pack.use()
        assert pack.of(pack.giver) == left
    assert table.hero(pack.giver).wounds == 1


def test_giving_and_stacking_neither_makes_nor_loses_a_charge(pack):
    pack.fill("Wand", quantity=2, charges=3, specials=HEAL)
    pack.use()
    pack.give(amount=1)
    assert (pack.of(pack.giver), pack.of(pack.taker)) == (
        ["Wand (3/3 charges)"],
        ["Wand (2/3 charges)"],
    )
    pack.use()
    pack.give()
    assert pack.of(pack.taker) == ["Wand (2/3 charges)"] * 2


def test_an_item_with_no_charges_never_runs_out(pack):
    pack.fill("Charm", charges=0, specials=HEAL)
    pack.use()
    assert pack.of(pack.giver) == ["Charm"]


def test_the_stash_keeps_things_for_anyone_and_a_restart(pack, table):
    pack.fill("Rope", quantity=3)
    do_and_undo(table, "stash", actor=pack.giver, item=f"0 {pack.pocket} 0", amount=3)
    table.restart()
    do_and_undo(table, "unstash", actor=pack.taker, amount=1)
    [stash] = stashes_of(table.campaign)
    assert [pack.of(each) for each in (pack.giver, stash, pack.taker)] == [
        [],
        ["Rope x2"],
        ["Rope"],
    ]


def test_an_empty_stash_says_so(pack, table):
    assert table.attempt("unstash", actor=pack.giver).error == "The party's stash is empty."


def test_an_item_that_is_put_away_does_not_get_its_daily_use_back(pack, table):
    pack.fill("Horn", specials=(Special(heal="1", uses=1),))
    pack.use()
    table.do("stash", actor=pack.giver, item=f"0 {pack.pocket} 0")
    table.do("unstash", actor=pack.giver)
    assert "no use of Horn left" in table.attempt("use", actor=pack.giver).answers.warnings[0]
    table.do("new-day")
    assert table.attempt("use", actor=pack.giver).answers.warnings == []


def test_loot_goes_in_the_stash(tiny):
    tiny.edit("Wren", loot=5)
    tiny.do("stash", actor="Wren", item="0 money", amount=4)
    [loot] = contents(tiny.campaign.game, stashes_of(tiny.campaign))
    assert (tiny.hero("Wren").loot, loot.label, loot.detail) == (1, "Loot", "4")


def test_gear_does_nothing_while_it_is_stowed(stripped):
    stripped.do("give-gear", gear="Dwarven Plates", taker="Pip")
    for shields in (4, 5):
        do_and_undo(stripped, "equip", actor="Pip", item="gear 0")
        assert stripped["Pip"].shields == shields
