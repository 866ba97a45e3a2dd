"""Draws the icons that creatures/icons.toml names, as PNG files for both screen and paper.

Usage: python packaging/creature_icons.py ICONS_JSON, from npm's @iconify-json/game-icons.
"""

import json
import sys
import tomllib
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

FOLDER = Path(__file__).parents[1] / "resources" / "gmdesk_resources" / "creatures"
UNKNOWN = "monster-grasp"
SIDE = 256


def draw(body: str, path: Path) -> None:
    """A black shape, in 16 degrees of transparency."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">{body}</svg>'
    drawn = QImage(SIDE, SIDE, QImage.Format.Format_ARGB32)
    drawn.fill(0)
    with QPainter(drawn) as painter:
        QSvgRenderer(svg.replace("currentColor", "black").encode()).render(painter)
    degrees = ImageQt.fromqimage(drawn).getchannel("A").point(lambda alpha: round(alpha / 17))
    icon = Image.frombytes("P", degrees.size, degrees.tobytes())
    icon.putpalette([0, 0, 0] * 16)
    icon.save(path, bits=4, transparency=bytes(range(0, 256, 17)), optimize=True)


if __name__ == "__main__":
    icons = json.loads(Path(sys.argv[1]).read_bytes())["icons"]
    table = tomllib.loads((FOLDER / "icons.toml").read_text(encoding="utf-8"))
    for name in (*table["kinds"], *table["callings"], UNKNOWN):
        draw(icons[name]["body"], FOLDER / f"{name}.png")
