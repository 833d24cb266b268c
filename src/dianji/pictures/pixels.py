"""Turns a decoded frame into bare pixels: upright, scaled, in 8-bit sRGB, with no metadata."""

from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms

from dianji.pictures.decoding import BAD_DATA

Size = tuple[int, int]

_SRGB = ImageCms.createProfile("sRGB")
# `ImageOps.exif_transpose` also rewrites the tags, and fails on many that cameras write.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def bare(frame: Image.Image, size: Size) -> Image.Image:
    """RGBA if any of it is see-through, else RGB. `size` is that before it is turned."""
    frame.draft(None, size)  # a JPEG is then decoded at a half, a quarter or an eighth
    frame.load()
    # Scaled first, which leaves few pixels for the other steps.
    image = _in_srgb(scaled(_eight_bit(frame), size), frame.info.get("icc_profile"))
    image.info = {}
    with suppress(*BAD_DATA):  # broken tags are no reason to refuse the picture
        image = image.transpose(_TURNS[frame.getexif()[ExifTags.Base.Orientation]])
    return image


def scaled(image: Image.Image, size: Size) -> Image.Image:
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def _eight_bit(frame: Image.Image) -> Image.Image:
    if frame.mode.startswith("I") or frame.mode == "F":
        return _from_deep_grey(frame)
    is_grey = frame.mode in ("1", "L", "LA")
    mode = "CMYK" if frame.mode == "CMYK" else "L" if is_grey else "RGB"
    if frame.has_transparency_data:
        mode += "A"
    return frame if frame.mode == mode else frame.convert(mode)


def _from_deep_grey(frame: Image.Image) -> Image.Image:
    """Pillow's own conversion would cut the values off at 255, and leave nearly all white."""
    import numpy as np  # slow to load, and seldom needed

    values = np.asarray(frame)
    levels = np.nan_to_num(values).clip(0, 1) * 255 if frame.mode == "F" else values >> 8
    image = Image.fromarray(levels.clip(0, 255).astype(np.uint8))
    if "transparency" in frame.info:
        image.putalpha(Image.fromarray(values != frame.info["transparency"]))
    return image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        with suppress(OSError, ImageCms.PyCMSError):  # as a browser ignores a broken profile
            source = ImageCms.ImageCmsProfile(BytesIO(profile))
            colours = ImageCms.buildTransform(source, _SRGB, colours.mode, "RGB").apply(colours)
    colours = colours.convert("RGB")
    if image.mode.endswith("A") and (alpha := image.getchannel("A")).getextrema() != (255, 255):
        colours.putalpha(alpha)
    return colours
