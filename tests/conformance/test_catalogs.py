"""Every form field, column and card of every catalog, and each game's topics and sample."""

import re
from random import Random

import msgspec
import pytest
from msgspec import inspect

from gmdesk.campaign.lineups.lineup import groups_of
from gmdesk.campaign.samples import sample_records
from gmdesk.core.blocks import Gauge, Stat, Table, Title
from gmdesk.core.errors import UserError
from gmdesk.core.records.fields import checked, expectation, field_type, value_at, with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Adventure, Encounter, Note, Plan, Scene
from gmdesk.core.rulebook.cards import card
from gmdesk.core.rulebook.topics import topics
from gmdesk.core.text.names import find_named


def fields_of(catalog):
    """The form's fields that are saved as they stand."""
    lines = (line for section in catalog.form for line in section.lines)
    return [field for line in lines for field in line if field.shortcut is None]


def extremes(shape):
    """The values at the ends of what a plain field takes."""
    match shape.type:
        case inspect.IntType(ge=least, le=most):
            values = [least, most]
        case inspect.LiteralType(values=allowed):
            values = list(allowed)
        case inspect.BoolType():
            values = [False, True]
        case _:
            values = [""] if shape.expects else ["", "Ёж & <b>"]
    return [(value,) for value in values] if shape.many else values + [None] * shape.optional


def edits_of(campaign, catalog, field):
    """Values that the editor can give this field."""
    shape = field_type(catalog.type, field.key)
    if not isinstance(shape.type, inspect.StructType):
        return list(campaign.records(field.link)) if field.link else extremes(shape)
    rows = list(campaign.records(field.link).values()) if field.link else [shape.type.cls()]
    if field.only:
        rows = [row for row in rows if getattr(row, field.only[0]) in field.only[1]]
    rows += [
        with_values(rows[0], {column.key: value})
        for column in field.columns
        for value in extremes(field_type(shape.type.cls, column.key))
    ]
    return [(row,) for row in rows] if shape.many else rows + [None] * shape.optional


def check_shown(game, entry):
    catalog, rules = game.catalogs[entry.kind], game.default_rules
    title, *blocks = card(game, entry, rules)
    assert isinstance(title, Title)
    assert blocks or entry.kind is Kind.GEAR  # a rope needs only its name
    tables = [block for block in blocks if isinstance(block, Table)]
    assert all(len(row) == len(each.header) for each in tables for row in each.rows)
    cells = [column.cell(entry, rules) for column in catalog.columns]
    assert all(isinstance(cell, str | int | Stat | Gauge) for cell in cells)
    assert all(0 <= g.filled <= g.total for g in blocks + cells if isinstance(g, Gauge))
    keys = {field.key for field in fields_of(catalog)}
    assert {advice.key for advice in catalog.advise(entry, rules)} <= keys
    assert msgspec.json.decode(msgspec.json.encode(entry), type=catalog.type) == entry


def test_every_entry_and_its_variations_can_be_shown(table, game):
    for kind, catalog in game.catalogs.items():
        made = [catalog.random(Random(n), game.default_rules) for n in range(9) if catalog.random]
        for entry in [*table.campaign.records(kind).values(), *made]:
            for each in (
                entry,
                catalog.fresh(entry),
                *(v.apply(entry) for v in catalog.variations),
            ):
                check_shown(game, each)


def test_every_field_takes_every_extreme(table, game):
    for kind, catalog in game.catalogs.items():
        entries = list(table.campaign.records(kind).values())
        if kind is Kind.COMPANION:  # none is built in
            monsters = msgspec.to_builtins(game.built_in(Kind.MONSTER))
            entries += [checked(each, catalog.type) for each in monsters]
        for field in fields_of(catalog):
            holder = field.key.rpartition(".")[0]
            entry = next(each for each in entries if not holder or value_at(each, holder))
            for value in edits_of(table.campaign, catalog, field):
                edited = with_values(entry, {field.key: value})
                assert value_at(edited, field.key) == value
                check_shown(game, edited)


def test_a_number_out_of_range_is_refused_with_its_range(game):
    for catalog in game.catalogs.values():
        for field in fields_of(catalog):
            shape = field_type(catalog.type, field.key)
            if isinstance(shape.type, inspect.IntType) and "." not in field.key:
                with pytest.raises(UserError, match=expectation(shape)):
                    with_values(catalog.blank(), {field.key: shape.type.le + 1})


def test_built_in_entries_break_no_rule_and_are_found_by_name(game):
    for kind, catalog in game.catalogs.items():
        entries = game.built_in(kind)
        assert len({entry.id for entry in entries}) == len(entries)
        for entry in entries:
            assert find_named(entry.name, entries) is entry
            assert not any(each.warning for each in catalog.advise(entry, game.default_rules))


def test_topics_cover_every_option_and_keep_their_sections_together(game):
    found = topics(game)
    assert {key for topic in found for key in topic.options} == set(game.default_rules)
    sections = [topic.section for topic in found]
    assert sections == sorted(sections, key=sections.index)
    assert all(topic.text or topic.ruling for topic in found)


def test_the_samples_pcs_are_legal_and_nothing_in_it_dangles(table, game):
    campaign, sample = table.campaign, sample_records(game)
    advise = game.catalogs[Kind.CHARACTER].advise
    heroes = [record for record in sample if record.kind is Kind.CHARACTER]
    assert not any(each.warning for hero in heroes for each in advise(hero, campaign.rules))
    for encounter in campaign.all(Encounter):
        assert groups_of(campaign, encounter)
        assert all(trap in campaign.records(Kind.TRAP) for trap in encounter.traps)
        assert encounter.hero_squares.keys() <= {hero.id for hero in heroes}
    scenes = campaign.all(Scene)
    told = [each for adventure in campaign.all(Adventure) for each in adventure.scenes]
    assert [each.id for each in scenes] == told
    assert all(each in told for plan in campaign.all(Plan) for each in plan.scenes)
    for scene in scenes:
        links = [*scene.links, *(each.item for each in scene.treasure if each.item)]
        assert all(link.id in campaign.records(link.kind) for link in links)
    words = " ".join(each.text for each in scenes + campaign.all(Note) + campaign.all(Adventure))
    names = {each.name for kind in game.catalogs for each in campaign.records(kind).values()}
    assert set(re.findall(r"\[\[(.+?)]]", words)) <= names | {record.name for record in sample}
