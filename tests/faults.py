"""Things that go wrong with a campaign file. Each fault lasts for a `with` block."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.games import GAMES
from gmdesk.store.backups import write_backup

EVENING = datetime(2030, 1, 7, 19).astimezone()  # a Monday


def everything(campaign):
    return {kind: dict(campaign.records(kind)) for kind in Kind}, campaign.undo_label


def saved_in(path):
    with Campaign.open(path, GAMES, read_only=True) as campaign:
        return everything(campaign)


def back_up(campaign, when=EVENING):
    return write_backup(campaign.file.snapshot(), when)


def format_1_copy(folder, game="tiny-quest"):
    """A campaign as release 1.0 saved it, in mid-fight."""
    source = Path(__file__).parent / "formats" / "version-1" / f"{game}.gmdesk"
    return Path(shutil.copy(source, folder))


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def long_note(name="Rumours"):
    """Too long to fit in the pages that a file already has."""
    return Note(name=name, text=os.urandom(20_000).hex())


@contextmanager
def _each_connection(mode="rw", pages=0):
    connect = sqlite3.connect

    def limited(address, *arguments, **keywords):
        if "mode=rw" not in str(address):  # not a campaign file
            return connect(address, *arguments, **keywords)
        connection = connect(address.replace("mode=rw", f"mode={mode}"), *arguments, **keywords)
        connection.execute(f"PRAGMA max_page_count = {pages}")
        return connection

    with patch.object(sqlite3, "connect", limited):
        yield


def full_disk(path):
    return _each_connection(pages=1)


def read_only(path):
    """Permissions would not stop root, who runs CI."""
    return _each_connection(mode="ro")


@contextmanager
def pulled_stick(path):
    away = path.rename(path.with_suffix(".away"))
    yield
    away.replace(path)


@contextmanager
def synced_over(path, put=os.replace):
    """Another machine's version of the campaign arrives."""
    ours = path.read_bytes()
    theirs = path.with_suffix(".theirs")
    theirs.write_bytes(ours)
    with Campaign.open(theirs, GAMES) as elsewhere:
        edits.add(elsewhere, Note(name="From the other laptop"))
    put(theirs, path)
    yield
    path.write_bytes(ours)


def synced_in_place(path):
    return synced_over(path, shutil.copyfile)


@contextmanager
def overwritten(path):
    ours = path.read_bytes()
    path.write_text("Shopping: eggs, milk and a ten-foot pole. " * 20)
    yield
    path.write_bytes(ours)


@contextmanager
def read_lock(path):
    """Another program, such as a database browser, is in the middle of a query."""
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM record").fetchone()
        yield


@contextmanager
def held_as_on_windows(path):
    """Another program has the file open, so nothing can be renamed to it or from it."""

    def refusing(move):
        def refuse(source, target, **keywords):
            if path in (Path(source), Path(target)):
                raise PermissionError(errno.EACCES, "Access is denied")
            move(source, target, **keywords)

        return refuse

    with patch("os.replace", refusing(os.replace)), patch("os.rename", refusing(os.rename)):
        yield


@contextmanager
def closed_folder(folder):
    """Nothing in it can be looked at. Permissions would not stop root, who runs CI."""

    def refusing(call):
        def refuse(path=".", *arguments, **keywords):
            if str(path).startswith(str(folder)):
                raise PermissionError(errno.EACCES, "Permission denied")
            return call(path, *arguments, **keywords)

        return refuse

    calls = {name: refusing(getattr(os, name)) for name in ("stat", "lstat", "listdir", "scandir")}
    with patch.multiple(os, **calls), patch("io.open", refusing(open)):
        yield


WRITE_FAULTS = [
    (full_disk, "the disk is full"),
    (read_only, "read-only"),
    (pulled_stick, "its drive is gone"),
    (synced_over, "sync client"),
    (synced_in_place, "sync client"),
    (read_lock, "another program is holding it"),
    (overwritten, "replaced or damaged"),
]


def check_file(app):
    """What the window's timer does, with any backup finished."""
    from gmdesk.ui.safety.guard import Guard

    guard = app.desk.findChild(Guard)
    guard.check()
    guard.backups.wait()
