import io

import pytest
from PIL import Image

from core import InputError
from core.reports.logo import shrunk_logo


def picture(size, kind, mode="RGB"):
    file = io.BytesIO()
    Image.new(mode, size).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("JPEG", "CMYK"), ("GIF", "P")])
def test_a_logo_becomes_a_small_png_of_the_same_shape(kind, mode):
    logo = Image.open(io.BytesIO(shrunk_logo(picture((2400, 400), kind, mode), "logo")))
    assert (logo.format, logo.size) == ("PNG", (600, 100))


@pytest.mark.parametrize("content", [b"", b"<svg/>", b"%PDF-1.4", picture((300, 300), "PNG")[:80]])
def test_what_is_no_picture_is_refused_by_name(content):
    with pytest.raises(InputError, match=r'"mine\.png" can\'t be read as a picture'):
        shrunk_logo(content, "mine.png")


def test_a_vast_picture_is_refused():
    with pytest.raises(InputError, match="too large"):
        shrunk_logo(picture((8000, 7000), "PNG", "1"), "poster.png")
