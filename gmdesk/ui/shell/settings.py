"""The campaign's name, options and house rules, and this computer's theme and text size."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QLineEdit

from gmdesk.campaign.prep import edits
from gmdesk.core import limits
from gmdesk.ui.base import prefs
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.look.theme import TEXT_SIZES, THEMES, USUAL_TEXT_SIZE, theme
from gmdesk.ui.widgets.basics import STRETCH, combo, label
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.keys import pass_history_keys
from gmdesk.ui.widgets.typing_runs import typing_step


class SettingsDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Settings", (620, 380))
        self._campaign = campaign = desk.campaign
        look = theme()
        self.name = QLineEdit(campaign.settings.name)
        self.name.setMaxLength(limits.NAME_LENGTH)
        self.name.setAccessibleName("Campaign name")
        pass_history_keys(self.name)
        self.name.textEdited.connect(self._rename)
        form = QFormLayout()
        form.setSpacing(10)
        form.addRow(label("This campaign", "heading"))
        form.addRow(label("Name"), self.name)
        for is_house_rule in (False, True):
            options = [each for each in desk.game.options if each.house_rule == is_house_rule]
            if is_house_rule and options:
                form.addRow(label("House rules", "heading"))
            for option in options:
                choices = {
                    key: f"{text} (default)" if key == option.default else text
                    for key, text in option.choices.items()
                }
                change = partial(edits.set_option, campaign, option.key)
                form.addRow(
                    label(option.label),
                    combo(option.label, choices, campaign.rules[option.key], change),
                )
        form.addRow(label("This computer", "heading"))
        form.addRow(
            label("Theme"), combo("Theme", THEMES, prefs.recall("theme", "system"), look.choose)
        )
        sizes = {str(size): f"{size / USUAL_TEXT_SIZE:.0%}" for size in TEXT_SIZES}
        resize = combo("Text size", sizes, str(look.text_size), lambda size: look.resize(int(size)))
        form.addRow(label("Text size"), resize)
        self.lay_out(form, STRETCH, left=(label("Changes are saved as you make them.", "small"),))

    def _rename(self, name: str) -> None:
        if name.strip():
            settings = self._campaign.settings
            edits.edit(
                self._campaign,
                settings,
                {"name": name.strip()},
                "Rename the campaign",
                typing_step("campaign name"),
            )
