"""The report's type, colours and building blocks."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.enums import TA_CENTER, TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph, Table

INK, MUTED, ACCENT = HexColor("#1B2733"), HexColor("#5B6773"), HexColor("#0B6BA8")
RULE, PANEL, TINT = HexColor("#D9DFE5"), HexColor("#F2F5F8"), HexColor("#CFE3F1")
UP, DOWN, WHITE = HexColor("#00785A"), HexColor("#B84E00"), HexColor("#FFFFFF")
FAINT = HexColor("#BCC5CE")
LEFT, CENTRE, RIGHT = TA_LEFT, TA_CENTER, TA_RIGHT
REGULAR, BOLD = "Lato-Regular", "Lato-Bold"

# Lato has Latin, Greek and Cyrillic letters. PDF readers bring these fonts themselves, each with
# the characters of one encoding.
_ASIAN_FONTS = {"STSong-Light": "gbk", "HeiseiMin-W3": "cp932", "HYSMyeongJo-Medium": "cp949"}
# Controls, direction marks, joiners and variation selectors.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f]"
)
_LONGEST = 400

for _name in (REGULAR, BOLD):
    pdfmetrics.registerFont(TTFont(_name, Path(__file__).parent / "fonts" / f"{_name}.ttf"))
for _name in _ASIAN_FONTS:
    pdfmetrics.registerFont(UnicodeCIDFont(_name))


def text(
    words: str,
    size: float = 9.5,
    *,
    colour: Color = INK,
    bold: bool = False,
    align: int = LEFT,
    longest: int = _LONGEST,
    **spacing: float,
) -> Paragraph:
    """The only way that words reach the page, so none is ever read as markup."""
    words = _tidy(words)
    words = words if len(words) <= longest else words[: longest - 1].rstrip() + "…"
    runs = ((font, escape("".join(run))) for font, run in groupby(_printable(words), _font_of))
    markup = "".join(
        f'<font name="{font}">{run}</font>' if font in _ASIAN_FONTS else run for font, run in runs
    )
    style = ParagraphStyle(
        "text",
        fontName=BOLD if bold else REGULAR,
        fontSize=size,
        leading=size * (1.2 if bold or size < 8.5 else 1.38),
        textColor=colour,
        alignment=align,
        **spacing,
    )
    return Paragraph(markup, style)


def fonts_of(words: str) -> set[str | None]:
    """Those that these words take, and None if some character is in no font."""
    return set(map(_font_of, _tidy(words)))


def _tidy(words: str) -> str:
    # The ruble's is the one sign of a known currency that Lato lacks.
    words = unicodedata.normalize("NFC", words).replace("₽", "RUB ")
    return " ".join(_INVISIBLE.sub("", words).split())


def _printable(words: str) -> str:
    """With a note in place of each stretch that no font has, which would print as boxes."""
    lacking = re.escape("".join(character for character in set(words) if not _font_of(character)))
    return re.sub(f"[{lacking}](?: ?[{lacking}])*", _stand_in, words) if lacking else words


def _stand_in(stretch: re.Match[str]) -> str:
    first = stretch[0][0]
    name = unicodedata.name(first, "unknown symbol")
    return f"[{name.split()[0].title()} text left out]" if first.isalnum() else f"[{name.lower()}]"


@lru_cache(4096)
def _font_of(character: str) -> str | None:
    if pdfmetrics.getFont(REGULAR).face.charToGlyph.get(ord(character)):
        return REGULAR
    fonts = (font for font, code in _ASIAN_FONTS.items() if character.encode(code, "ignore"))
    return next(fonts, None)


def heading(words: str) -> Paragraph:
    return text(words, 13, colour=ACCENT, bold=True, spaceBefore=16, spaceAfter=5)


def small(words: str) -> Paragraph:
    return text(words, 8, colour=MUTED, spaceBefore=4)


def table(
    rows: Sequence[Sequence[Any]], widths: Sequence[float], *style: tuple, pad: float = 3
) -> Table:
    """`style` holds ReportLab's table commands, which follow and so override these."""
    everywhere = ((0, 0), (-1, -1))
    base = [
        ("FONT", *everywhere, REGULAR, 1),
        ("VALIGN", *everywhere, "TOP"),
        ("LEFTPADDING", *everywhere, 0),
        ("TOPPADDING", *everywhere, pad),
        ("BOTTOMPADDING", *everywhere, pad),
    ]
    return Table(rows, widths, style=[*base, *style], hAlign="LEFT")


class Sketch(Flowable):
    """A box in which `paint` draws, from the lower left corner."""

    def __init__(self, width: float, height: float, paint: Callable[[Canvas], None]) -> None:
        super().__init__()
        self.width, self.height, self._paint = width, height, paint

    def draw(self) -> None:
        self._paint(self.canv)


def put(canvas: Canvas, label: Paragraph, x: float, y: float, width: float = 200) -> None:
    """Draw a label level with `y`, starting at, centred on or ending at `x` by its alignment."""
    height = label.wrap(width, 100)[1]
    left = x - width * {LEFT: 0, CENTRE: 0.5, RIGHT: 1}[label.style.alignment]
    label.drawOn(canvas, left, y - height / 2)


def width_of(words: str, size: float) -> float:
    """In the bold face, which is the wider."""
    return pdfmetrics.stringWidth(_printable(_tidy(words)), BOLD, size)
