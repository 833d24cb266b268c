"""Makes from a file what is kept of it: a picture, a square of one, or a sticker."""

from dataclasses import astuple, replace
from io import BytesIO
from typing import Any

from PIL import Image

from dianji.core.errors import Invalid
from dianji.pictures.containers import is_bare
from dianji.pictures.decoding import opened
from dianji.pictures.encoded import Encoded
from dianji.pictures.pixels import Size, bare, scaled

LONG_SIDE, THUMBNAIL_SIDE = 2048, 480
# A long screenshot keeps this much of its width, though that makes it longer than the above.
LEGIBLE_SIDE, LEGIBLE_THUMBNAIL_SIDE = 720, 120
# The most that the strictest provider takes: 8,000 pixels a side, and 5 MB in base64.
LONGEST_SIDE, MOST_BYTES = 8000, 3_500_000

STICKER_SIDE, STICKER_THUMBNAIL_SIDE = 512, 240
MOST_FRAMES, MOST_ANIMATED_PIXELS = 600, 60_000_000
_ANIMATED = ("GIF", "PNG", "WEBP", "AVIF")  # the others' further frames are pages or depth maps


def picture(content: bytes) -> Encoded:
    """Of an animation, the first frame."""
    with opened(content) as source:
        image = bare(source, _fit(source.size, LONG_SIDE, LEGIBLE_SIDE))
        return _encode(image, is_photo=source.format in ("JPEG", "MPO", "HEIF"))


def square(content: bytes, crop: tuple[int, int, int] | None, side: int) -> Encoded:
    """`crop` is left, top and size; without it, the middle is taken."""
    with opened(content) as source:
        width, height = source.size
        size = min(width, height)
        x, y, size = crop or ((width - size) // 2, (height - size) // 2, size)
        if x + size > width + 1 or y + size > height + 1:  # one over comes from rounding
            detail = f"The crop must lie inside the picture, which is {width} × {height} pixels."
            raise Invalid("bad_crop", detail)
        size = min(size, width, height)
        x, y = min(x, width - size), min(y, height - size)
        part = source.crop((x, y, x + size, y + size))
        return _encode(bare(part, _fit(part.size, side)), is_photo=False)


def portrait(content: bytes, side: int) -> Encoded:
    """A square from near the top, where a character's face is."""
    with opened(content) as source:
        image = bare(source, _fit(source.size, side, side))
        size = min(image.size)
        x, y = (image.width - size) // 2, (image.height - size) // 6
        return _encode(image.crop((x, y, x + size, y + size)), is_photo=False)


def png(content: bytes | None) -> Encoded:
    """Of one of our own pictures. With none, it is a plain one."""
    image = Image.open(BytesIO(content)) if content else Image.new("RGB", (400, 600), "#e9dccb")
    return Encoded("image/png", *image.size, _save(image, "PNG"), None)


def sticker(content: bytes) -> Encoded:
    """Always WebP. The thumbnail does not move."""
    with opened(content) as source:
        (first, *rest), durations = _frames(source)
        plays = _plays(source)
    if rest:
        moving = {"append_images": rest, "duration": durations, "loop": plays}
        # Key frames only help seeking, and make the file larger.
        full = _save(first, "WEBP", save_all=True, quality=80, method=2, kmin=0, kmax=0, **moving)
    else:
        full = _still_webp(first)
    small = _fit(first.size, STICKER_THUMBNAIL_SIDE)
    thumbnail = _still_webp(scaled(first, small)) if rest or small != first.size else None
    return Encoded("image/webp", *first.size, full, thumbnail)


def again(content: bytes, is_sticker: bool) -> Encoded:
    """What is already as we keep it keeps its bytes: each encoding would blur it a little more."""
    fitted = sticker(content) if is_sticker else picture(content)
    with opened(content) as source:
        is_alike = (f"image/{source.format}".lower(), *source.size) == astuple(fitted)[:3]
    is_small = is_sticker or len(content) <= MOST_BYTES
    return (
        replace(fitted, content=content) if is_alike and is_small and is_bare(content) else fitted
    )


def _frames(source: Image.Image) -> tuple[list[Image.Image], list[float]]:
    count = getattr(source, "n_frames", 1) if source.format in _ANIMATED else 1
    size = _fit(source.size, STICKER_SIDE)
    if count == 1:
        return [bare(source, size)], []
    frames, durations = [], []
    # An APNG may begin with a still for viewers that cannot animate.
    for number in range(1 if source.info.get("default_image") else 0, count):
        source.seek(number)
        # At every frame, since a GIF's canvas can grow.
        if count > MOST_FRAMES or count * source.width * source.height > MOST_ANIMATED_PIXELS:
            detail = (
                f"An animated sticker may have at most {MOST_FRAMES} frames, and "
                f"{MOST_ANIMATED_PIXELS // 10**6} megapixels in all of them together."
            )
            raise Invalid("animation_too_large", detail)
        frames.append(bare(source, size))
        duration = source.info.get("duration", 0)
        durations.append(min(duration, 600_000) if duration > 10 else 100)  # as browsers play it
    return frames, durations


def _plays(source: Image.Image) -> int:
    """0 is for ever. A GIF counts its repeats, and plays once if it names none."""
    loop: int | None = source.info.get("loop")
    if source.format == "GIF" and loop != 0:
        loop = (loop or 0) + 1
    return min(loop or 0, 2**16 - 1)


def _fit(size: Size, long_side: int, short_side: int = 0) -> Size:
    wanted = max(long_side / max(size), short_side / min(size))
    return _times(size, min(1, wanted, LONGEST_SIDE / max(size)))


def _times(size: Size, scale: float) -> Size:
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _encode(image: Image.Image, *, is_photo: bool) -> Encoded:
    # Colour at half the resolution is unseen in a photo, and smears a screenshot's small print.
    jpeg = {"quality": 85, "subsampling": "4:2:0" if is_photo else "4:4:4"}
    format, options = ("PNG", {}) if image.mode == "RGBA" else ("JPEG", jpeg)
    while len(full := _save(image, format, **options)) > MOST_BYTES:
        image = scaled(image, _times(image.size, 0.95 * (MOST_BYTES / len(full)) ** 0.5))
    small = _fit(image.size, THUMBNAIL_SIDE, LEGIBLE_THUMBNAIL_SIDE)
    thumbnail = _save(scaled(image, small), format, **options) if small != image.size else None
    return Encoded(f"image/{format.lower()}", *image.size, full, thumbnail)


def _still_webp(image: Image.Image) -> bytes:
    is_drawing = image.getcolors(256) is not None
    return _save(image, "WEBP", quality=85, lossless=is_drawing)


def _save(image: Image.Image, format: str, **options: Any) -> bytes:
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()
