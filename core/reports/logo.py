"""A broker's logo, checked and made small enough to keep in a workspace."""

import io

from PIL import Image, ImageOps

from ..errors import InputError

SUFFIXES = ("png", "jpg", "jpeg", "webp", "gif")
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_LARGEST = (600, 200)
_MOST_PIXELS = 50_000_000


def shrunk_logo(content: bytes, name: str) -> bytes:
    """A PNG, without the original's metadata."""
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as original:
            if original.width * original.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(original).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise InputError(f'The logo "{name}" is too large. Use a smaller picture.') from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(
            f'The logo "{name}" can\'t be read as a picture. Use a PNG, JPEG, WebP or GIF file.'
        ) from error
    image.thumbnail(_LARGEST)
    image.info.clear()
    file = io.BytesIO()
    image.save(file, "PNG", optimize=True)
    return file.getvalue()
