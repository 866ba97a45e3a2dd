"""Checking a picture file, and fitting it to its use: upright, scaled, and with no metadata."""

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from gmdesk.core import limits
from gmdesk.core.errors import UserError

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error)
_DRAWING_COLOURS = 256  # a picture with no more is line art, which JPEG would blur
_DRAWING_SIDE = 4_096  # a larger PNG is too slow to open
_JPEG_QUALITY = 90

Image.MAX_IMAGE_PIXELS = None  # gmdesk states a limit of its own


def fitted(content: bytes, longest_side: int) -> bytes:
    """A picture file as a campaign keeps it. Of an animation, that is the first frame."""
    with _opened(content) as original:
        original.draft(None, _size_within(original.size, longest_side))
        original.load()
        with suppress(*_DAMAGE):  # damaged metadata leaves the picture as it lies
            ImageOps.exif_transpose(original, in_place=True)
        picture = _in_screen_colours(original)
        is_drawing = picture.getcolors(_DRAWING_COLOURS) is not None
        picture.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
        picture = picture.copy()  # the opened file's reader still needs its metadata
        picture.info = {}
        file = BytesIO()
        if picture.mode == "RGBA" or (is_drawing and max(picture.size) <= _DRAWING_SIDE):
            picture.save(file, "PNG", compress_level=4)
        else:
            picture.save(file, "JPEG", quality=_JPEG_QUALITY)
    return file.getvalue()


def size_of(content: bytes) -> tuple[int, int]:
    """A picture's width and height in pixels, from its header alone."""
    with _opened(content) as picture:
        return picture.size


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    """A picture that is within the limits and not yet decoded. Damage becomes a UserError."""
    if len(content) > limits.PICTURE_BYTES:
        raise UserError(f"The picture is larger than {limits.PICTURE_BYTES // 10**6} MB.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # of odd metadata, which is dropped
            Image.open(BytesIO(content), formats=_FORMATS) as picture,
        ):
            if picture.width * picture.height > limits.PICTURE_PIXELS:
                raise UserError(
                    f"The picture has {picture.width:,} x {picture.height:,} pixels; "
                    f"the limit is {limits.PICTURE_PIXELS // 10**6} megapixels."
                )
            yield picture
    except UnidentifiedImageError:
        raise UserError(
            "The picture is not a PNG, JPEG, WebP or GIF, or its start is damaged."
        ) from None
    except _DAMAGE as error:
        raise UserError(f"The picture is damaged or cut short ({error}).") from error


def _size_within(size: tuple[int, int], side: int) -> tuple[int, int]:
    scale = min(1, side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _in_screen_colours(picture: Image.Image) -> Image.Image:
    """The picture in sRGB, with transparency only if some of it is transparent."""
    if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip
        picture = picture.point(lambda grey: grey / 256).convert("L")
    if picture.has_transparency_data:
        picture = picture.convert("RGBA")
        if picture.getchannel("A").getextrema() != (255, 255):
            return picture
    if profile := picture.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # a profile that does not suit it is passed over
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode="RGB")
            picture = converted or picture
    return picture if picture.mode == "RGB" else picture.convert("RGB")
