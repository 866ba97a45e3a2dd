"""A fight by keyboard: from each key press until it is repainted and saved."""

from collections import defaultdict
from statistics import median

from gmdesk.games import GAMES
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure
from tests.benchmarks.window import key_ms, window_on

# Foes that outlast the benchmark and hurt no one.
FOES = {
    "tiny-quest": "{} dummy hd1 ac11 end999 da0",
    "stripped-down": "{} dummy str12 dex30 mind12 cha12 hearts999 shields1",
}
LONG_FIGHT = 2_000


def start(driver, game, combatants):
    driver.fight(FOES[game.key].format(combatants - len(driver.campaign.party)))
    driver.tracker.console.stop()
    driver.pane("combat")


def play_turn(driver, times):
    """A typed attack, typed damage, a rolled whole turn, undo, redo and the next turn."""
    actor = driver.desk.stage.active
    foes = driver.desk.stage.fight.enemies
    target = next(who.seat.label for who in foes if who is not actor)
    keys = [("Attack key", "A"), ("Target key", target), ("Digit", "1"), ("Digit", "4")]
    if "wear" in driver.desk.commands.all:
        keys += [("Digit", "Space"), ("Digit", "4")]
    for name, key in [*keys, ("Commit", "Return")]:
        times[name].append(key_ms(key))
    driver.press("Esc", "D", target, "1")
    times["Commit"].append(key_ms("Return"))
    times["Undo"].append(key_ms("Ctrl+Z"))
    driver.press("Ctrl+Shift+Z", "Shift+A")
    times["Whole turn"].append(key_ms(target))
    driver.press("Esc")
    times["Next turn"].append(key_ms("Space"))


def medians(driver, turns=20):
    times = defaultdict(list)
    for _ in range(turns):
        play_turn(driver, times)
    return {name: median(each) for name, each in times.items()}


def slowest(label, times, goal):
    name = max(times, key=times.get)
    return Figure(f"{label}: the slowest kind of key ({name.lower()})", times[name], at_most=goal)


def measure(folder):
    for game in GAMES.values():
        with window_on(campaigns.usual(folder / f"{game.key} 10", game)) as driver:
            start(driver, game, 10)
            first = medians(driver)
            yield Figure(f"{game.title}, 10 combatants: commit", first["Commit"], at_most=16)
            yield slowest(f"{game.title}, 10 combatants", first, 16)
            for action in range(LONG_FIGHT):
                driver.do("heal" if action % 2 else "damage", target="Dummy 6", amount=2)
            late = medians(driver)["Commit"]
            yield Figure(
                f"{game.title}, 10 combatants: commit after 2,000 actions", late, at_most=16
            )
        with window_on(campaigns.usual(folder / f"{game.key} 200", game)) as driver:
            start(driver, game, 200)
            yield slowest(f"{game.title}, 200 combatants", medians(driver, 10), 50)
