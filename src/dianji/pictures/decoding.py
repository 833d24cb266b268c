"""Opens a picture file by its content, within limits, and names what is wrong with a bad one."""

import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from pi_heif import register_heif_opener
from PIL import Image, UnidentifiedImageError

from dianji.core.errors import Invalid

MOST_PIXELS = 120_000_000
# Pillow knows many more, some of which it hands to other programs.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "BMP", "TIFF")
# What Pillow's readers raise over bad data.
BAD_DATA = (
    *(OSError, EOFError, SyntaxError, RuntimeError, struct.error),
    *(ValueError, TypeError, LookupError, ArithmeticError),
)

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Pillow checks each size as soon as it has read it, but up to twice this one it would only warn.
Image.MAX_IMAGE_PIXELS = MOST_PIXELS
warnings.simplefilter("error", Image.DecompressionBombWarning)


@contextmanager
def opened(content: bytes) -> Iterator[Image.Image]:
    """Pixels are decoded only when they are used, so use them inside the block."""
    if not content:
        raise Invalid("not_a_picture", "The file is empty.")
    try:
        with Image.open(BytesIO(_with_alpha_declared(content)), formats=FORMATS) as image:
            yield image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        detail = f"A picture may have at most {MOST_PIXELS // 10**6} megapixels."
        raise Invalid("too_many_pixels", detail) from None
    except BAD_DATA as error:
        if isinstance(error, UnidentifiedImageError) and not _starts_like_a_picture(content):
            detail = "The file is not a JPEG, PNG, WebP, GIF, HEIC, AVIF, BMP or TIFF picture."
            raise Invalid("not_a_picture", detail) from None
        raise Invalid("damaged_picture", "The picture's file is cut off or damaged.") from None


def _with_alpha_declared(content: bytes) -> bytes:
    """An animated WebP is clear wherever no frame lies, but without this flag it is read black."""
    animated, alpha = 0x02, 0x10
    if re.match(rb"RIFF....WEBPVP8X.....", content, re.DOTALL) and content[20] & animated:
        return content[:20] + bytes([content[20] | alpha]) + content[21:]
    return content


def _starts_like_a_picture(content: bytes) -> bool:
    tests = (Image.OPEN[name][1] for name in FORMATS)
    return any(accepts and accepts(content[:16]) for accepts in tests)
