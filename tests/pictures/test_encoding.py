"""What phones and screens make comes out small, upright, in its own colours, and with nothing but its pixels."""

import struct
import zlib
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from PIL import ExifTags, Image, ImageChops, ImageCms, ImageDraw, ImageOps, PngImagePlugin

from app.pictures.encoding import encoded
from app.pictures.formats import STORED_BYTES, format_of
from app.refusals import Invalid, TooLarge
from tests.support.pictures import file_of

TURNED_HEIC = Path(__file__).with_name("turned.heic")
"""`flag()`, stored on its side with a location, as a phone would."""


def stored(file):
    result = encoded(file, format_of(file))
    image = Image.open(BytesIO(result.data))
    assert (image.format, image.size) == ("WEBP", (result.width, result.height))
    assert len(result.data) <= STORED_BYTES
    assert not [chunk for chunk in (b"EXIF", b"XMP ", b"ICCP", b"Secret") if chunk in result.data]
    return image


def flag():
    """Blue, with a red corner at the top left."""
    image = Image.new("RGB", (128, 64), "blue")
    image.paste("red", (0, 0, 32, 32))
    return image


def is_near(pixel, colour):
    return all(abs(one - other) <= 12 for one, other in zip(pixel, colour, strict=True))


def is_the_flag(image):
    corners = [image.convert("RGB").getpixel(corner) for corner in ((8, 8), (120, 8), (8, 56))]
    return image.size == (128, 64) and all(map(is_near, corners, [(255, 0, 0), (0, 0, 255), (0, 0, 255)]))


def exif_with(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.Base.Artist] = "Secret"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    return exif


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_it_is_upright_and_has_no_location(format, orientation):
    undoing = flag()
    undoing.getexif()[ExifTags.Base.Orientation] = {6: 8, 8: 6}.get(orientation, orientation)
    file = file_of(ImageOps.exif_transpose(undoing), format, exif=exif_with(orientation))
    assert b"Secret" in file
    assert is_the_flag(stored(file))


def test_an_iphones_photo_is_turned_only_once():
    assert b"Secret" in TURNED_HEIC.read_bytes()
    assert is_the_flag(stored(TURNED_HEIC.read_bytes()))


def test_comments_and_what_follows_a_picture_are_dropped():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", "Secret")
    assert is_the_flag(stored(file_of(flag(), pnginfo=notes) + b"Secret"))
    assert is_the_flag(stored(file_of(flag(), "JPEG", comment="Secret", xmp=b"<x>Secret</x>")))


def test_damaged_metadata_does_not_cost_the_picture():
    file = file_of(flag(), "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\xff", icc_profile=b"no profile")
    assert is_the_flag(stored(file))


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_and_blue_swapped = srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    red, green, blue = flag().split()
    assert is_the_flag(stored(file_of(Image.merge("RGB", (blue, green, red)), icc_profile=red_and_blue_swapped)))


@pytest.mark.parametrize(("mode", "format"), [("CMYK", "JPEG"), ("P", "PNG"), ("P", "GIF"), ("RGBA", "WEBP")])
def test_other_kinds_of_pixel_keep_their_colours(mode, format):
    assert is_the_flag(stored(file_of(flag().convert(mode), format)))


def test_sixteen_bits_of_grey_stay_grey():
    assert is_near(stored(file_of(Image.new("I;16", (8, 8), 0x8000))).getpixel((1, 1)), (128, 128, 128))


def test_of_an_animation_the_first_frame_is_kept():
    image = stored(file_of(flag(), "GIF", save_all=True, append_images=[Image.new("RGB", (128, 64), "green")]))
    assert (is_the_flag(image), image.n_frames) == (True, 1)


def test_what_is_transparent_stays_so_and_hides_nothing():
    image = Image.new("RGBA", (64, 64), (200, 10, 10, 0))
    image.paste((0, 0, 255, 255), (0, 0, 32, 64))
    kept = stored(file_of(image))
    assert kept.getpixel((8, 8)) == (0, 0, 255, 255)
    assert kept.getpixel((56, 8))[3] == 0
    assert kept.getpixel((56, 8))[:3] != (200, 10, 10)


def test_a_phones_screenshot_keeps_every_pixel_of_its_text():
    screen = Image.new("RGB", (1170, 2532), "white")
    for line in range(40):
        ImageDraw.Draw(screen).text(
            (20, 60 * line), f"Round {line}: Ada bids {line * 7} garnets", "black", font_size=36
        )
    assert ImageChops.difference(stored(file_of(screen)).convert("RGB"), screen).getbbox() is None


def test_a_photo_of_48_megapixels_is_scaled_down():
    assert stored(file_of(Image.new("L", (8064, 6048), 90), "JPEG")).size == (1633, 1225)


def test_even_noise_is_made_small_enough():
    noise = Image.frombytes("RGB", (800, 800), Random(1).randbytes(800 * 800 * 3))
    assert 400 < stored(file_of(noise)).width < 800


@pytest.mark.parametrize(("width", "height"), [(5001, 5000), (1, 32_001)])
def test_too_many_pixels_are_refused_from_the_header_alone(width, height):
    small = file_of(flag())
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    with pytest.raises(TooLarge, match=f"{width:,} by {height:,}"):
        stored(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_one_that_is_cut_short_is_refused(format):
    file = file_of(Image.effect_mandelbrot((200, 200), (-2, -1, 1, 1), 50), format)
    with pytest.raises(Invalid, match="damaged"):
        stored(file[: len(file) // 2])


@pytest.mark.parametrize(
    ("file", "name"),
    [
        (b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>', "SVG"),
        (b"<svg></svg>", "SVG"),
        (b"%PDF-1.7", "PDF"),
        (b"\0\0\0\x1cftypmif1\0\0\0\0mif1avifmiaf", "AVIF"),
        (b"\0\0\0\x14ftypqt  ", "video"),
        (file_of(flag(), "TIFF"), "TIFF"),
        (file_of(flag(), "BMP"), "BMP"),
        (b"%!PS-Adobe-3.0 EPSF-3.0", "not a picture"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_formats_are_refused_by_name(file, name):
    with pytest.raises(Invalid, match=name):
        format_of(file)
