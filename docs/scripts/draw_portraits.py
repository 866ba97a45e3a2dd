"""Draws the samples' portraits, which are gmdesk's own: python -m docs.scripts.draw_portraits

Each is a flat emblem on 100 by 100 units, and stays inside the circle of a round token.
"""

from math import cos, sin, tau

from PIL import Image, ImageDraw

from gmdesk.core.rulebook.content import resource

SIDE, UNIT = 320, 12  # pixels of the picture, and of a unit before it is scaled down
CREAM, GOLD, DARK, RED = "#f6eedb", "#f0b73f", "#20242e", "#e2553d"


def shape(colour, *corners):
    return "polygon", colour, corners


def oval(colour, x, y, across, down=None):
    down = down or across
    return "ellipse", colour, (x - across, y - down, x + across, y + down)


def box(colour, left, top, right, bottom):
    return "rectangle", colour, (left, top, right, bottom)


def mirrored(colour, *corners):
    """A shape from the corners of its left half."""
    points = list(zip(corners[::2], corners[1::2], strict=True))
    return shape(colour, *corners, *(n for x, y in reversed(points) for n in (100 - x, y)))


def star(colour, x, y, size):
    reach = (size, size / 3) * 4
    points = [(x + r * cos(n * tau / 8), y + r * sin(n * tau / 8)) for n, r in enumerate(reach)]
    return shape(colour, *(n for point in points for n in point))


ANVIL = [
    shape(CREAM, 16, 42, 78, 42, 78, 51, 63, 57, 63, 65, 72, 74, 34, 74, 43, 65, 43, 57, 28, 53),
    *(star(GOLD, *at) for at in ((52, 28, 10), (36, 31, 5), (67, 31, 5))),
]
BIRD = [
    shape(CREAM, 17, 68, 40, 46, 56, 64, 42, 62),
    *(oval(CREAM, 51, 53, 18, 15), oval(CREAM, 62, 37, 11), oval(DARK, 65, 35, 2)),
    *(shape(GOLD, 71, 33, 82, 38, 71, 42), shape(GOLD, 30, 59, 48, 45, 57, 51, 51, 60)),
    *(box(CREAM, 50, 66, 52, 75), box(DARK, 34, 74, 70, 77)),
]
FLOWER = [
    *(oval(CREAM, 50 + 22 * cos(n * tau / 8), 50 + 22 * sin(n * tau / 8), 9) for n in range(8)),
    oval(GOLD, 50, 50, 13),
]
FLAME = [
    *(oval(RED, 50, 61, 21), shape(RED, 29, 60, 32, 36, 41, 45, 52, 15, 62, 41, 68, 35, 71, 60)),
    *(oval(GOLD, 50, 67, 12), shape(GOLD, 38, 65, 51, 40, 62, 65), oval(CREAM, 50, 71, 6)),
]
BELL = [
    *(oval(CREAM, 50, 74, 6), oval(GOLD, 50, 22, 5), oval(GOLD, 50, 40, 17)),
    mirrored(GOLD, 33, 40, 31, 58, 23, 68, 23, 72),
    *(shape(DARK, 38, 39, 47, 44, 39, 46), shape(DARK, 62, 39, 53, 44, 61, 46)),
    box(DARK, 37, 61, 63, 63),
    *(shape(CREAM, 37, 61, 38, 50, 44, 61), shape(CREAM, 63, 61, 62, 50, 56, 61)),
]
CRATE = [
    shape(CREAM, 50, 20, 77, 34, 50, 48, 23, 34),
    shape(GOLD, 23, 37, 48.5, 50.5, 48.5, 81, 23, 67),
    shape(DARK, 77, 37, 51.5, 50.5, 51.5, 81, 77, 67),
]
ROCKET = [
    mirrored(RED, 40, 50, 28, 64, 28, 74, 41, 66),
    mirrored(GOLD, 44, 68, 50, 87),
    mirrored(CREAM, 50, 14, 42, 25, 38, 40, 40, 67),
    *(oval(DARK, 50, 39, 6), star(GOLD, 25, 38, 5), star(GOLD, 73, 30, 4)),
]
ROBOT = [
    *(box(CREAM, 49, 22, 51, 34), oval(RED, 50, 21, 4), box(GOLD, 22, 46, 78, 60)),
    *(box(CREAM, 28, 32, 72, 74), box(DARK, 33, 41, 67, 55)),
    *(oval(GOLD, x, 48, 4) for x in (41, 59)),
    *(box(DARK, x, 62, x + 3, 68) for x in range(37, 62, 6)),
]
MOTH = [
    mirrored(GOLD, 50, 50, 27, 60, 33, 76, 44, 71, 50, 58),
    mirrored(CREAM, 50, 43, 20, 29, 17, 42, 26, 56, 50, 54),
    *(oval(DARK, x, 43, 4) for x in (30, 70)),
    mirrored(CREAM, 50, 38, 37, 22, 43, 22, 50, 36),
    oval(DARK, 50, 52, 4, 17),
]
BILL = [
    mirrored(CREAM, 30, 22, 30, 78, 35, 73, 40, 78, 45, 73, 50, 78),
    *(oval(DARK, 50, 38, 11), oval(RED, 50, 38, 6)),
    *(box(DARK, 36, y, 54, y + 2) for y in (54, 60, 66)),
    *(box(RED, 58, y, 64, y + 2) for y in (54, 60, 66)),
]
WHEEL = [
    *(oval(CREAM, 50 + 29 * cos(n * tau / 12), 50 + 29 * sin(n * tau / 12), 4) for n in range(12)),
    *(oval(CREAM, 50, 50, 28), oval(DARK, 50, 50, 22), star(GOLD, 50, 50, 23)),
]
SAUCEPAN = [
    *(oval(GOLD, 48, 28, 22, 3), box(CREAM, 47, 28, 49, 42), box(DARK, 68, 45, 86, 50)),
    *(box(CREAM, 26, 42, 70, 64), oval(CREAM, 48, 64, 22, 9)),
    *(oval(DARK, x, 55, 4) for x in (39, 57)),
]
ROPE = [
    *(oval(CREAM, 50, 36, 16, 18), oval(DARK, 50, 36, 10, 12), box(CREAM, 47, 52, 53, 68)),
    *(box(GOLD, 43, y, 57, y + 3) for y in (52, 56, 60)),
    mirrored(CREAM, 47, 66, 41, 82, 46, 78, 50, 84),
]
TRAY = [
    *(oval(GOLD, 50, 29, 4), oval(CREAM, 50, 54, 24, 23), box(DARK, 24, 56, 76, 78)),
    *(box(GOLD, 19, 55, 81, 59), mirrored(RED, 38, 63, 38, 75, 50, 69)),
]
PORTRAITS = {
    "tiny-quest": {
        "hild": ("#8a4b2d", ANVIL),
        "finch": ("#3f7048", BIRD),
        "tansy": ("#3c7d96", FLOWER),
        "corvin": ("#453a6e", FLAME),
        "grask": ("#5c2228", BELL),
        "maud": ("#8a7434", WHEEL),
        "ringer": ("#28494a", ROPE),
    },
    "stripped-down": {
        "brick": ("#a8552a", CRATE),
        "vesper": ("#2f4f8f", ROCKET),
        "tock": ("#3d7470", ROBOT),
        "ilu": ("#6b4690", MOTH),
        "purser": ("#5c2228", BILL),
        "biscuit": ("#4f7a3c", SAUCEPAN),
        "steward": ("#20242e", TRAY),
    },
}


def drawn(ground, strokes):
    picture = Image.new("RGB", (100 * UNIT, 100 * UNIT), ground)
    pen = ImageDraw.Draw(picture)
    for method, colour, numbers in strokes:
        getattr(pen, method)([n * UNIT for n in numbers], fill=colour)
    return picture.resize((SIDE, SIDE), Image.Resampling.BOX).quantize(48)


if __name__ == "__main__":
    for game, portraits in PORTRAITS.items():
        folder = resource("games", game, "portraits")
        folder.mkdir(exist_ok=True)
        for name, emblem in portraits.items():
            drawn(*emblem).save(folder / f"{name}.png", optimize=True)
