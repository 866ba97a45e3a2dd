"""An action's options and forced verdicts, each a button with a key."""

from collections.abc import Callable
from functools import partial

from gmdesk.campaign.play.dialogue import Dialogue
from gmdesk.core.play.questions import FAIL, PASS, YES, YES_OR_NO, Roll, Switch
from gmdesk.ui.base.keyboard import spelled
from gmdesk.ui.console.field import Handler
from gmdesk.ui.console.keys import FORCE_FAIL, FORCE_PASS
from gmdesk.ui.console.models import verdict_word
from gmdesk.ui.widgets.basics import pop_up
from gmdesk.ui.widgets.chips import Chip, Chips

_OPENS_A_MENU = "\N{BLACK DOWN-POINTING SMALL TRIANGLE}"


class Switches(Chips):
    def __init__(self, do: Callable[..., None]) -> None:
        """`do` runs one of `Dialogue`'s methods, with arguments, and shows the result."""
        super().__init__("Options")
        self._do = do
        self.hotkeys: dict[str, Handler] = {}

    def show_options(self, dialogue: Dialogue, check: Roll | None) -> None:
        """Show the action's switches. `check` is the roll that a forced verdict would go to."""
        self.hotkeys = {}
        prefix = "" if dialogue.question is None else spelled("Alt+")
        chips = [chip for each in dialogue.switches for chip in self._of(each, prefix)]
        for verdict, key in ((PASS, FORCE_PASS), (FAIL, FORCE_FAIL)):
            if check is not None:
                force = self.hotkeys[key] = partial(self._do, Dialogue.overrule, check, verdict)
                is_forced = dialogue.request.answers.get(check.verdict_key) == verdict
                word = verdict_word(check, verdict == PASS).lower()
                chips.append(Chip(f"Force a {word} [{key}]", force, on=is_forced))
        self.show_chips(chips)

    def _of(self, switch: Switch, prefix: str) -> list[Chip]:
        step = partial(self._do, Dialogue.step, switch)
        if not switch.options:
            value, up, down = int(switch.value), partial(step, 1), partial(step, -1)
            self.hotkeys |= {"+": up, "-": down}
            return [
                Chip(f"{max(1, value):+}", up, f"One-off bonus ({prefix}+)", value > 0),
                Chip(f"{min(-1, value):+}", down, f"One-off penalty ({prefix}-)", value < 0),
            ]
        key = ""
        if switch.hotkey:
            self.hotkeys[switch.hotkey], key = step, f" [{prefix}{switch.hotkey}]"
        if switch.options == YES_OR_NO:
            return [Chip(switch.label + key, step, on=switch.value == YES)]
        chosen = next(each.label for each in switch.options if each.value == switch.value)
        choose = partial(self._do, Dialogue.set, switch.key)
        items = [(each.label, partial(choose, each.value)) for each in switch.options]
        return [
            Chip(
                f"{chosen}{key} {_OPENS_A_MENU}",
                partial(pop_up, self, items),
                switch.label,
                on=True,
            )
        ]
