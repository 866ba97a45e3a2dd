"""A rolled PC's buff and derp."""

from random import Random

from gmdesk.core.blocks import Table, Text
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.cards import card


def test_a_rolled_pcs_buff_is_played_and_stands_once_on_the_card(stripped):
    game, rules = stripped.campaign.game, stripped.campaign.rules
    for seed in range(40):
        hero = game.catalogs[Kind.CHARACTER].random(Random(seed), rules)
        assert hero.buff.specials
        blocks = card(game, hero, rules)
        leads = [each.lead.partition(",")[0] for each in blocks if isinstance(each, Text)]
        assert (leads.count("Buff"), leads.count("Derp")) == (1, 1)
        assert "Special" not in [each.header[0] for each in blocks if isinstance(each, Table)]
