"""Bringing a file's copy to the current format, or refusing it. A refusal writes nothing."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from gmdesk.core.errors import UserError
from gmdesk.store import queries
from gmdesk.store.connections import SQL_ERRORS, adopted
from gmdesk.store.copying import Copy
from gmdesk.store.format_1 import Upgrade, upgraded_database
from gmdesk.store.header import FORMAT_VERSION, LostFileError, damaged, refuse
from gmdesk.store.tables import CampaignRow


class Loaded(NamedTuple):
    memory: Connection
    head: CampaignRow
    old_revision: str | None = None  # the file's own, if it is still of format 1


def load(path: Path, copy: Copy, upgrade: Upgrade) -> Loaded:
    """The copy in the current format, with its campaign row checked."""
    with ExitStack() as on_failure:
        memory = on_failure.enter_context(adopted(copy.memory))
        if not 1 <= copy.version <= FORMAT_VERSION:
            raise _too_new(path, memory)
        old_revision = None
        try:
            if copy.version == 1:
                with memory as old:
                    memory = on_failure.enter_context(upgraded_database(old, upgrade))
                    with old.begin():
                        old_revision = queries.revision_of(old)
            with memory.begin():
                head = queries.sound_head(memory)
        except SQL_ERRORS as error:
            refuse(path, error)
        if head is None:
            raise damaged(path, "the part that describes the campaign fails its checksum")
        on_failure.pop_all()
    return Loaded(memory, head, old_revision)


def _too_new(path: Path, memory: Connection) -> UserError:
    newer = f"{path} was saved by a newer gmdesk; update gmdesk to open it"
    with suppress(*SQL_ERRORS), memory.begin():
        if queries.sound_head(memory):  # whose checksum covers the version
            return LostFileError(f"{newer}. If there is none, its header is damaged.")
    return UserError(f"{newer}.")
