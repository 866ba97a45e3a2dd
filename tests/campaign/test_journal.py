from datetime import datetime

import pytest

from gmdesk.campaign.prep import journal
from gmdesk.core.clock import DAY, HOUR
from gmdesk.core.play.nights import tonight
from gmdesk.core.records.prep import JournalLine


def test_the_gms_lines_keep_their_place_among_plays(tiny):
    for text in ("one", "two"):
        journal.write_line(tiny.campaign, text)
    tiny.do("award", xp=1)
    journal.write_line(tiny.campaign, "three")
    tiny.do("award", xp=2)
    tiny.restart()
    endings = [line.text[-5:] for line in tiny.campaign.all(JournalLine)]
    assert endings == ["one", "two", " 1 XP", "three", " 2 XP"]


def test_the_recap_groups_by_night_and_day_and_keeps_text_as_text(tiny):
    tiny.add(
        JournalLine(text="Met [[Tom & <Jerry>]]", clock=9 * HOUR, date="2026-03-06"),
        JournalLine(text="*Not* bold", clock=DAY + 60, date="2026-03-06"),
        JournalLine(text="Home", clock=DAY + HOUR, date="2026-03-13"),
    )
    assert journal.for_players(tiny.campaign, journal.nights(tiny.campaign)).split("\n\n") == [
        "# campaign 0",
        "## Friday 6 March 2026",
        "### Day 1",
        r"- **09:00** Met Tom \& \<Jerry\>",
        "### Day 2",
        r"- **00:01** \*Not\* bold",
        "## Friday 13 March 2026",
        "### Day 2",
        "- **01:00** Home\n",
    ]


def test_a_pc_who_was_down_before_a_fight_is_not_said_to_drop_in_it(stripped):
    stripped.do("damage", target="Thok", amount="99!")
    stripped.fight("bandit")
    stripped.do("end-fight")
    assert stripped.campaign.all(JournalLine)[-1].text.endswith("; Thok down at the end")


def test_the_players_get_the_recap_as_markdown_without_its_secrets(tiny):
    campaign = tiny.campaign
    journal.write_line(campaign, "We slept")
    recap = "**Osric** paid. %%He lied.%%\n\n- [[Maud|The miller]] is free %%for now"
    journal.write_recap(campaign, journal.last_night(campaign), recap)
    journal.end_night(campaign)
    told = journal.for_players(campaign, journal.nights(campaign)).split("\n\n")
    assert told[2:] == [
        "**Osric** paid.",
        "- The miller is free",
        "### Day 1",
        "- **08:00** We slept\n",
    ]


def test_a_recap_written_later_joins_its_own_night(tiny):
    campaign = tiny.campaign
    tiny.add(*(JournalLine(text=day, clock=0, date=f"2020-03-{day}") for day in ("06", "13")))
    journal.write_recap(campaign, journal.nights(campaign)[0], "The first")
    assert [night.recap_text for night in journal.nights(campaign)] == ["The first", ""]


def test_an_ended_night_is_followed_by_another_on_the_same_day(table):
    campaign = table.campaign
    journal.write_line(campaign, "Noon")
    journal.end_night(campaign)
    table.fight(campaign.example_lineup)
    table.do("end-fight")
    first, second = journal.nights(campaign)
    assert (first.events[0].text, second.title) == ("Noon", f"{first.title} (2)")
    assert journal.last_time(campaign) == first


@pytest.mark.parametrize(("hour", "date"), [(1, "2020-03-06"), (9, "2020-03-07")])
def test_a_night_runs_past_midnight(tiny, hour, date):
    tiny.add(JournalLine(text="Evening", clock=0, date="2020-03-06"))
    assert tonight(tiny.campaign, datetime(2020, 3, 7, hour)).date == date


def test_a_rest_is_in_the_journal_and_the_players_recap(table):
    table.do("rest", time="2 h")
    recap = journal.for_players(table.campaign, journal.nights(table.campaign))
    assert "The party sleeps 2 h" in recap or "The party rests 2 h" in recap
