import struct
import zlib

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from gmdesk.core.errors import UserError
from gmdesk.core.picture_files import fitted
from gmdesk.core.pictures import Use
from tests.pictured import BLUE, RED, file_of, noise, opened, plain

FORMS = ["PNG", "JPEG", "WEBP", "GIF"]
ORIENTATION, DESCRIPTION = 0x0112, 0x010E


@pytest.mark.parametrize("form", FORMS)
def test_each_format_is_read(form):
    picture = opened(fitted(plain(RED, form=form), Use.TEXT))
    assert picture.size == (120, 80)
    assert picture.getpixel((60, 40)) == pytest.approx(RED, abs=3)


@pytest.mark.parametrize(("use", "width"), [(Use.PORTRAIT, 640), (Use.TEXT, 3000), (Use.MAP, 8192)])
def test_a_picture_is_scaled_to_its_use(use, width):
    assert opened(fitted(plain(RED, (16384, 256)), use)).size == (width, round(width / 64))


def test_a_photo_is_turned_as_its_exif_says():
    lying = Image.new("RGB", (120, 80), BLUE)
    lying.paste(RED, (0, 0, 60, 80))
    exif = Image.Exif()
    exif[ORIENTATION] = 6  # its left side is the top
    upright = opened(fitted(file_of(lying, "JPEG", exif=exif), Use.TEXT))
    assert upright.size == (80, 120)
    assert upright.getpixel((40, 10)) == pytest.approx(RED, abs=5)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("source", [plain(RED), noise(1)], ids=["drawing", "photo"])
def test_no_metadata_is_kept(form, source):
    secret = "the butler did it"
    exif, words = Image.Exif(), PngImagePlugin.PngInfo()
    exif[DESCRIPTION] = secret
    words.add_text("prompt", secret)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"exif": exif, "pnginfo": words, "comment": secret, "icc_profile": profile}
    given = file_of(opened(source), form, xmp=secret.encode(), **extras) + secret.encode()
    kept = fitted(given, Use.TEXT)
    assert secret.encode() not in kept
    assert not {key for key in opened(kept).info if not key.startswith("jfif")}


def test_transparency_is_kept():
    cut_out = Image.new("RGBA", (20, 20), (0, 0, 0, 0))
    cut_out.paste((*RED, 255), (0, 0, 10, 20))
    kept = opened(fitted(file_of(cut_out, "WEBP", lossless=True), Use.PORTRAIT))
    assert (kept.getpixel((2, 2)), kept.getpixel((18, 2))[3]) == ((*RED, 255), 0)


@pytest.mark.parametrize(
    ("mode", "value", "form", "colour"),
    [("I;16", 32768, "PNG", (128, 128, 128)), ("CMYK", (0, 255, 255, 0), "JPEG", RED)],
)
def test_a_scan_or_a_printers_picture_keeps_its_colours(mode, value, form, colour):
    kept = opened(fitted(file_of(Image.new(mode, (20, 20), value), form), Use.TEXT))
    assert kept.getpixel((5, 5)) == pytest.approx(colour, abs=3)


@pytest.mark.parametrize("form", FORMS)
def test_a_picture_that_is_cut_short_is_refused(form):
    whole = noise(1, form=form)
    with pytest.raises(UserError, match="damaged"):
        fitted(whole[: len(whole) // 2], Use.TEXT)


def test_another_format_is_refused_by_naming_those_that_are_read():
    with pytest.raises(UserError, match="not a PNG, JPEG, WebP or GIF"):
        fitted(plain(RED, form="BMP"), Use.TEXT)


def test_the_limits_are_checked_before_any_pixel_is_read():
    small = plain(RED)
    header = b"IHDR" + struct.pack(">II", 15_000, 10_001) + small[24:29]
    claims_more = small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]
    with pytest.raises(UserError, match="15,000 x 10,001 pixels; the limit is 150 megapixels"):
        fitted(claims_more, Use.MAP)
    with pytest.raises(UserError, match="larger than 50 MB"):
        fitted(small.ljust(50_000_001), Use.MAP)
