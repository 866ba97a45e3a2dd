"""Plans and adventures with their scenes, ready for `Table.add`."""

from msgspec.structs import replace

from gmdesk.core.records.prep import Plan


def listing(name, *scenes, holder=Plan):
    """The plan or adventure, and then its scenes."""
    scenes = [replace(each, id=each.id or f"{name} {n}") for n, each in enumerate(scenes, start=1)]
    return [holder(name=name, scenes=tuple(each.id for each in scenes)), *scenes]
