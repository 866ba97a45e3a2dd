import pytest

from gmdesk.campaign.play import attempts
from gmdesk.campaign.players import EnemyDetail, PlayersViewSource
from gmdesk.campaign.prep import edits
from gmdesk.core.play.letters import nth_label
from gmdesk.core.play.questions import PASS
from gmdesk.core.records.prep import Encounter, EncounterLine


def view(table, detail=EnemyDetail.WORDS):
    return PlayersViewSource(table.campaign).view(detail)


def figure(table, name, detail=EnemyDetail.WORDS):
    return next(each for each in view(table, detail).figures if each.name == name)


def turn(table):
    seen = view(table)
    return seen.round, seen.now.name, seen.next.name


@pytest.fixture
def ambush(tiny):
    """Brakka 20, a hidden thief 19, Wren 15, Odo 10, Ysolde 5, a troll 1."""
    tiny.fight("Halfling Thief hidden @19, Troll @1", 20, 15, 10, 5)
    return tiny


def test_between_fights_it_is_the_pcs_who_are_at_the_table(tiny):
    tiny.edit("Odo", absent=True)
    assert [each.name for each in view(tiny).figures] == ["Brakka", "Wren", "Ysolde"]
    assert not view(tiny).fighting


def test_an_enemy_is_only_unhurt_hurt_or_down(ambush):
    ambush.do("toggle-grid")
    ambush.do("condition", target="Troll", condition="cursed")
    seen = []
    for _ in range(5):  # a troll has END 4
        troll = figure(ambush, "Troll")
        assert (troll.gauges, troll.conditions) == ((), ())
        seen.append((troll.state, view(ambush).on_map.board.token(troll.label).health))
        ambush.do("damage", target="Troll", amount=1)
    assert seen == [("Unhurt", 1), *[("Hurt", 0.5)] * 3, ("Down", 0)]


def test_the_gm_can_show_an_enemys_conditions_and_then_its_numbers(ambush):
    ambush.do("condition", target="Troll", condition="cursed 3 -2 armor")
    ambush.do("damage", target="Troll", amount=1)
    some, more = (
        figure(ambush, "Troll", each) for each in (EnemyDetail.CONDITIONS, EnemyDetail.NUMBERS)
    )
    assert (some.conditions, some.gauges) == (("cursed",), ())
    assert (more.gauges[0].filled, more.gauges[0].total) == (1, 4)


def test_a_pcs_health_and_conditions_show(stripped):
    stripped.fight("bandit")
    stripped.do("damage", target="Thok", amount="5!")
    stripped.do("condition", target="Thok", condition="on fire 2")
    thok = figure(stripped, "Thok")
    assert thok.gauges[0].total - thok.gauges[0].filled == 5
    assert thok.conditions == ("on fire",)


def test_the_fallen_are_not_next(ambush):
    ambush.do("damage", target="Wren", amount=9)
    assert turn(ambush) == (1, "Brakka", "Odo")


def test_a_fudged_hit_looks_like_any_other(ambush):
    ambush.do("attack", "5", target="Troll")
    honest = view(ambush, EnemyDetail.NUMBERS)
    assert honest.news == ("Brakka hits Troll",)
    ambush.campaign.undo()
    [roll] = ambush.attempt("attack", "1", target="Troll").answers.rolls
    ambush.do("attack", "1", {roll.verdict_key: PASS}, target="Troll")
    assert view(ambush, EnemyDetail.NUMBERS) == honest


def test_a_death_that_the_gm_waives_never_shows(ambush):
    ambush.do("damage", target="Wren", amount=9)
    before = view(ambush)
    ambush.do("survive", "1", actor="Wren")
    assert "Dying" in ambush.vitals("Wren").states
    assert view(ambush) == before


def test_names_notes_traps_and_waves_of_an_encounter_stay_with_the_gm(tiny):
    orc, troll = (tiny.entry("monster", name).id for name in ("Orc Grunt", "Troll"))
    trap = next(iter(tiny.campaign.records("trap").values()))
    slots = (
        EncounterLine(monster=orc, changes={"notes": "Secret"}),
        EncounterLine(monster=troll, wave=1),
    )
    tiny.add(Encounter(name="Secret plot", notes="Secret", slots=slots, traps=(trap.id,)))
    tiny.do("start", encounter="Secret plot")
    tiny.do("initiative")
    tiny.do("search", "1 1 1 1", trap=trap.name)
    told = repr(view(tiny, EnemyDetail.NUMBERS))
    assert "Orc Grunt" in told
    assert [word for word in ("Secret", "Troll", trap.name) if word in told] == []


@pytest.mark.parametrize("is_fighting", [False, True])
def test_a_try_out_never_shows(table, game, is_fighting):
    monster = table.campaign.usable("monster")[0]
    edits.add(
        table.campaign, Encounter(name="Next week", slots=(EncounterLine(monster=monster.id),))
    )
    if is_fighting:
        table.fight(table.campaign.example_lineup)
        table.do("whole-turn")
    before = view(table)
    table.do("try-out", encounter="Next week")
    table.do("damage", target=table.campaign.party[0].name, amount="30!")
    assert view(table) == before


def test_a_condition_laid_by_a_hidden_creature_is_secret_until_it_is_seen(ambush):
    before = view(ambush)
    ambush.next_turn()
    ambush.do("condition", target="Wren", condition="marked 5")
    ambush.do("condition", target="Odo", condition="robbed")
    ambush.do("end-condition", target="Odo")
    assert view(ambush) == before
    ambush.do("hide", target="Halfling Thief")
    assert figure(ambush, "Wren").conditions == ("marked",)


def test_the_round_waits_for_a_hidden_creature_who_opens_it(tiny):
    tiny.fight("Halfling Thief hidden @30", 20, 15, 10, 5)
    assert turn(tiny) == (1, "Brakka", "Wren")
    tiny.next_turn(5)
    assert (tiny.stage.fight.round, tiny.active) == (2, "Halfling Thief")
    assert turn(tiny) == (1, "Ysolde", "Brakka")
    tiny.next_turn()
    assert turn(tiny) == (2, "Brakka", "Wren")


@pytest.mark.parametrize(("action", "target"), [("remove", "Brakka"), ("delay", "Odo")])
def test_the_marker_passes_over_a_hidden_creature_when_its_holder_leaves(ambush, action, target):
    ambush.do(action, target=target)
    assert ambush.active == "Halfling Thief"
    assert turn(ambush) == (1, "Wren", "Odo")


def test_one_who_is_revealed_says_nothing_of_those_still_hidden(tiny):
    tiny.fight("Troll hidden, Orc Grunt hidden, 2 Orc Grunt")
    tiny.do("hide", target="Orc Grunt")
    assert figure(tiny, "Orc Grunt 3").label == "g"
    tiny.do("reinforce", raw={"line-up": "22 Orc Grunt"})
    assert {each.label for each in view(tiny).figures} == set(map(nth_label, range(29)))
    assert len({who.seat.label for who in tiny.stage.fight.turn_order}) == 30


def test_the_news_follows_undo_and_redo(ambush):
    source = PlayersViewSource(ambush.campaign)
    ambush.campaign.listeners.append(source.hear)
    assert source.view().news == ()
    for name in ("Brakka", "Wren", "Odo", "Ysolde"):
        attempts.perform(ambush.campaign, "damage", {"target": ambush[name].id, "amount": "1"})
    assert source.view().news == ("Wren is hurt", "Odo is hurt", "Ysolde is hurt")
    ambush.campaign.undo()
    assert source.view().news == ("Brakka is hurt", "Wren is hurt", "Odo is hurt")
    ambush.campaign.redo()
    assert source.view() == view(ambush)


def test_what_runs_out_with_a_round_waits_for_the_marker(tiny):
    tiny.do("condition", target="Wren", condition="dazzled 1")
    tiny.fight("Halfling Thief hidden @30, Troll @1", 20, 15, 10, 5)
    source = PlayersViewSource(tiny.campaign)
    tiny.campaign.listeners.append(source.hear)
    for _ in range(5):
        tiny.next_turn()
    before = source.view()
    assert (before.now.name, before.figures[1].conditions) == ("Troll", ("dazzled",))
    tiny.next_turn()
    assert not tiny["Wren"].effects
    assert source.view() == source.view() == before
    tiny.next_turn()
    after = source.view()
    assert (after.round, after.now.name, after.figures[1].conditions) == (2, "Brakka", ())


def test_one_who_joins_on_a_hidden_turn_is_next_only_if_it_will_be(ambush):
    ambush.do("set-initiative", target="Halfling Thief", raw={"initiative": "17"})
    ambush.next_turn()
    ambush.do("reinforce", raw={"line-up": "Dragon @18"})
    promised = view(ambush).next.name
    ambush.next_turn()
    assert view(ambush).now.name == promised


def test_a_view_from_before_several_steps_is_not_held(tiny):
    tiny.fight("Halfling Thief hidden @30, Troll @1", 20, 15, 10, 5)
    source = PlayersViewSource(tiny.campaign)
    tiny.campaign.listeners.append(source.hear)
    tiny.next_turn(5)
    source.view()
    tiny.do("damage", target="Wren", amount=1)  # while the display is blank
    tiny.next_turn()
    assert source.view().figures[1].state == "Hurt"
