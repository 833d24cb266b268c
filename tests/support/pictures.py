"""Makes picture files, uploads them, and looks at what comes back."""

import os
from io import BytesIO

from PIL import ExifTags, Image

RED, BLUE = (255, 0, 0), (0, 0, 255)


def file_of(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def halves(size=(128, 64)):
    """Red on the left, blue on the right."""
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    return image


def noise(size=(600, 64), mode="RGB"):
    """Its bytes are found in no other picture."""
    return Image.frombytes(mode, size, os.urandom(size[0] * size[1] * len(mode)))


def camera_tags(orientation=1):
    tags = Image.Exif()
    tags[ExifTags.Base.Make] = "SECRET-camera"
    tags[ExifTags.Base.Orientation] = orientation
    tags.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"SECRET-street"
    return tags


def upload(phone, content=None):
    answer = phone.http.post("/api/pictures", content=content or file_of(noise()))
    return answer.raise_for_status().json()


def add_sticker(phone, name, content=None):
    answer = phone.http.post(
        "/api/stickers", params={"name": name}, content=content or file_of(noise())
    )
    return answer.raise_for_status().json()


def fetch(phone, id, size="full"):
    return phone.http.get(f"/api/pictures/{id}", params={"size": size})


def shown(phone, id, size="full"):
    return Image.open(BytesIO(fetch(phone, id, size).raise_for_status().content))


def is_near(pixel, colour, within=12):
    return all(abs(a - b) <= within for a, b in zip(pixel, colour, strict=True))


def traces(phone, id):
    """Pieces of a noisy picture and its thumbnail, short enough to lie within one page."""
    files = [fetch(phone, id, size).raise_for_status().content for size in ("full", "thumb")]
    return [each[at : at + 24] for each in files for at in range(800, len(each) - 24, 1500)]


def on_disk(server, pieces):
    stored = server.stored_bytes()
    return any(piece in stored for piece in pieces)
