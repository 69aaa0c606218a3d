"""Turns an upload into a small, upright WebP in sRGB that holds nothing but its pixels. It runs in a worker process."""

import math
import warnings
from contextlib import suppress
from io import BytesIO

import pi_heif
from PIL import Image, ImageCms, ImageOps

from app.pictures.formats import STORED_BYTES, Encoded, Format
from app.refusals import Invalid, Refusal, TooLarge

PHOTO_PIXELS = 2_000_000
SCREENSHOT_PIXELS = 4_200_000
"""A phone's or a laptop's whole screen fits, so its text is not blurred by scaling."""
LONGEST_SIDE = 8000
LONGEST_UPLOADED_SIDE = 32_000
_FEW_COLOURS = 4096
"""A picture with no more than this is a drawing or text, which is often smaller, and always sharper, without loss."""
_QUALITIES = (80, 60)
_SRGB = ImageCms.createProfile("sRGB")

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)
# Each format has a lower limit of its own, with a clearer refusal.
Image.MAX_IMAGE_PIXELS = None


def encoded(upload: bytes, format: Format) -> Encoded:
    """Of an animation it keeps the first frame. Raises Invalid or TooLarge."""
    try:
        # Damaged metadata is only warned of, and is dropped anyway.
        with warnings.catch_warnings(action="ignore"):
            image = _plain(Image.open(BytesIO(upload), formats=[format.name]), format)
    except Refusal:
        raise
    except Exception:
        # Decoders raise errors of every kind.
        raise Invalid("That picture is damaged or cut short. Save it again, or take a screenshot of it.") from None
    return _compressed(image)


def _plain(image: Image.Image, format: Format) -> Image.Image:
    """Only its header has been read so far. It is shrunk as early as it can be, since each step makes a copy."""
    if image.width * image.height > format.most_megapixels * 10**6 or max(image.size) > LONGEST_UPLOADED_SIDE:
        most = f"{format.most_megapixels} megapixels, and {LONGEST_UPLOADED_SIDE:,} a side"
        raise TooLarge(f"That picture is {image.width:,} by {image.height:,} pixels: the most is {most}.")
    size = _fitting(image.size, PHOTO_PIXELS if format.is_for_photos else SCREENSHOT_PIXELS)
    image.draft(None, size)
    # A PNG's orientation may follow its pixels.
    image.load()
    profile = image.info.get("icc_profile")
    image = _in_a_plain_mode(image).resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    # Metadata that cannot be read says nothing of which way is up.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)
    image = _in_srgb(image, profile)
    image.info.clear()
    return image


def _fitting(size: tuple[int, int], most_pixels: float) -> tuple[int, int]:
    width, height = size
    scale = min(1, math.sqrt(most_pixels / (width * height)), LONGEST_SIDE / max(size))
    return max(1, round(width * scale)), max(1, round(height * scale))


def _in_a_plain_mode(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting 16 bits of grey would clip them to white.
        return image.point(lambda grey: grey / 256).convert("L")
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A profile that is damaged, or is for another kind of picture, is ignored, as a browser would."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):
            return ImageCms.profileToProfile(image, BytesIO(profile), _SRGB, outputMode=mode) or image
    return image.convert(mode)


def _compressed(image: Image.Image) -> Encoded:
    if image.getcolors(_FEW_COLOURS):
        exact = _webp(image, lossless=True, quality=25)
        if len(exact) <= STORED_BYTES // 2:
            return Encoded(exact, *image.size)
    while True:
        for quality in _QUALITIES:
            data = _webp(image, lossless=False, quality=quality)
            if len(data) <= STORED_BYTES:
                return Encoded(data, *image.size)
        pixels = image.width * image.height * min(0.8, STORED_BYTES / len(data))
        image = image.resize(_fitting(image.size, pixels), Image.Resampling.LANCZOS)


def _webp(image: Image.Image, lossless: bool, quality: int) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", lossless=lossless, quality=quality, method=3)
    return file.getvalue()
