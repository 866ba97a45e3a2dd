"""Cutting a part out of a map's picture, for a page."""

from io import BytesIO
from math import ceil

from PIL import Image

from gmdesk.core.picture_files import size_of
from gmdesk.core.records.maps import Area, Box


class Backdrop:
    """A map's picture, lying on a box of its squares. With `seen`, all other squares are white."""

    def __init__(self, content: bytes, place: Box, seen: Area | None = None) -> None:
        self._content, self.place, self._seen = content, place, seen

        self.pixels = size_of(content)
        self._last_read: tuple[float, Image.Image] | None = None  # kept for the next tile

    def overlap(self, view: Box) -> Box | None:
        """The part of a view that the picture covers."""
        left, top = max(view[0], self.place[0]), max(view[1], self.place[1])
        right = min(view[0] + view[2], self.place[0] + self.place[2])
        bottom = min(view[1] + view[3], self.place[1] + self.place[3])
        return (left, top, right - left, bottom - top) if left < right and top < bottom else None

    def part(self, view: Box, side: float) -> Image.Image:
        """The picture under a view that it covers, with at most so many pixels to a square."""
        side = min(side, self.pixels[0] / self.place[2])
        if self._last_read is None or self._last_read[0] != side:
            self._last_read = side, self._read(side)
        picture = self._last_read[1]
        across, down = picture.width / self.place[2], picture.height / self.place[3]
        left, top = (view[0] - self.place[0]) * across, (view[1] - self.place[1]) * down
        right, bottom = left + view[2] * across, top + view[3] * down
        box = max(0, left), max(0, top), min(picture.width, right), min(picture.height, bottom)
        size = max(1, round(view[2] * side)), max(1, round(view[3] * side))
        part = picture.resize(size, Image.Resampling.BOX, box)
        if part.mode == "RGBA":
            part = Image.alpha_composite(Image.new("RGBA", size, "white"), part)
        return part.convert("RGB")

    def _read(self, side: float) -> Image.Image:
        """The whole picture. A JPEG is read no finer than it needs to be, which is far quicker."""
        picture = Image.open(BytesIO(self._content))
        picture.draft("RGB", (ceil(self.place[2] * side), ceil(self.place[3] * side)))
        if self._seen is None:
            return picture
        left, top, width, height = self.place
        across, down = picture.width / width, picture.height / height
        masked = Image.new(picture.mode, picture.size, "white")
        for x, y, count in self._seen:
            edges = (x - left) * across, (y - top) * down, (x + count - left) * across
            box = round(edges[0]), round(edges[1]), round(edges[2]), round((y + 1 - top) * down)
            masked.paste(picture.crop(box), box)
        return masked
