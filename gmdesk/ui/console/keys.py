"""The fixed keys that work while an action asks its questions."""

FORCE_PASS, FORCE_FAIL = "H", "M"
CONSOLE_KEYS = {
    "a to z": "Target the combatant with that letter",
    "+, then letters": "Several targets for damage, healing or a condition",
    "14": "A roll, as the dice show it; 14 7 gives the next roll too",
    "=22": "A roll, as a total",
    "14 *3": "A roll, then other damage than the rules give",
    "Enter": "Take the answer; with no roll typed, roll; then apply the result",
    f"{FORCE_PASS}, {FORCE_FAIL}": "Force a hit or a pass; force a miss or a failure",
    "+, -": "A one-off +1 or -1",
    "Alt+letter": "Switch the option that shows that letter (no Alt at a roll)",
    "Backspace": "Back to the last question",
    "Esc": "Cancel",
}
