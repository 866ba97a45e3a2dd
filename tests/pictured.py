"""Small picture files for tests, and ways to tell which pictures something holds."""

import sqlite3
from contextlib import closing
from io import BytesIO
from random import Random

from PIL import Image

from gmdesk.core.pictures import Use
from gmdesk.core.records.prep import Note
from gmdesk.core.text.markup import picture_mark

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def file_of(picture, form="PNG", **options):
    file = BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()


def plain(colour, size=(120, 80), form="PNG"):
    return file_of(Image.new("RGB", size, colour), form)


def noise(seed, side=200, form="PNG"):
    """A picture that cannot be compressed, so that it takes many of a database's pages."""
    return file_of(Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side**2)), form)


def opened(content):
    return Image.open(BytesIO(content))


def add_handout(table, content, name="Letter", before=""):
    """Adds a handout that ends with a picture, and gives the note and the picture's id."""
    picture_id = table.campaign.pictures.add(content, Use.TEXT)
    [note] = table.add(Note(name=name, topic="handout", text=before + picture_mark(picture_id)))
    return note, picture_id


def stored_in(path):
    """The id of each row of a campaign file's picture table."""
    with closing(sqlite3.connect(path)) as database:
        return sorted(each for (each,) in database.execute("SELECT id FROM picture"))


def colours_in(image):
    """The colours of a QImage, at every fourth pixel."""
    places = ((x, y) for x in range(0, image.width(), 4) for y in range(0, image.height(), 4))
    return {image.pixelColor(x, y).getRgb()[:3] for x, y in places}
