"""A game's own words for the things that conditions and specials speak of."""

from msgspec import Struct

from gmdesk.core.records.specials import Save
from gmdesk.core.text.names import name_key


class Terms(Struct, frozen=True, kw_only=True):
    defense: str = "armor"  # what a bonus to defense is called
    quick_action: str = "Free action"
    stats: tuple[str, ...] = ()  # that a save can name
    usual_dc: int = 11  # of a save that gives none; 0 in a game whose saves have no DC
    has_armor: bool = False  # it lessens damage, so that a special can pierce it

    def stat(self, typed: str) -> str:
        """The stat that is meant by any spelling of it, or with none typed, the first."""
        start = name_key(typed)[:3]
        return next((stat for stat in self.stats if stat.lower().startswith(start)), "")

    def dc(self, save: Save) -> int:
        return self.usual_dc and (save.dc or self.usual_dc)

    def save_text(self, save: Save) -> str:
        """A save in words: "a STR 13 save", "a Strength check"."""
        stat = self.stat(save.stat) or save.stat
        return f"a {stat or 'DC'} {self.dc(save)} save" if self.usual_dc else f"a {stat} check"
