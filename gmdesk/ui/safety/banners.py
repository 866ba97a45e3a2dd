"""The warnings that stand above every pane until their cause is gone."""

from collections.abc import Callable

from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import button, frame, label, row

Choice = tuple[str, Callable[[], object]]


class SafetyBanners:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._texts: dict[str, str] = {}

    def show(self, key: str, lead: str, text: str, *choices: Choice) -> None:
        """Show a banner in place of the last with this key. With no text, it goes."""
        if self._texts.get(key, "") == text:
            return
        self._texts[key] = text
        if not text:
            self._desk.set_banner(key, None)
            return
        words = (label(lead, "strong"), (label(text, wrap=True), 1))
        banner = frame("banner", row(*words, *(button(*each) for each in choices), margin=8))
        banner.setObjectName(key)
        self._desk.set_banner(key, banner)

    def hide(self, key: str) -> None:
        self.show(key, "", "")
