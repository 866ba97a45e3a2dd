from gmdesk.campaign.prep import journal
from gmdesk.core.clock import DAY, HOUR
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
    assert journal.recap(tiny.campaign, list(journal.nights(tiny.campaign))).split("\n\n") == [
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
