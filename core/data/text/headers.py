"""What a header says, however it is spelled: its words, its unit and a label in plain words."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from .lexicon import ABBREVIATIONS, INITIALS, REWORDINGS, SHORTENED, WORDS, word_set
from .units import CURRENCIES, MULTIPLIERS, UNITS

_TOKEN = re.compile(
    r"(?<![^\W\d_])(?:m|ft)2|[12](?:st|nd)|(?:(?!平方)[^\W\d_])+|[^\W\d_]+|\d+|[$€£₹¥#/%]"
)
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Z]{2})(?=[A-Z][a-z])")
# A textbook's numbering ("X2 house age"), a database's prefix, or a hint such as "dd/mm/yyyy".
_TRIMMINGS = re.compile(
    r"^(x \d+|y|char|meta|obj|loc|geo|.*home info( per)?|(address|location|description) per)"
    r" (?=[a-z]{3})"
    r"|( (per|dd|yy|yyyy))* (dd|yy|yyyy)$"
)
_SIGNS = {"#": "number", "/": "per"}
_FILLER = word_set("the of in de du des la le del di da do d en der approximate yn integer decimal")
# Units that mean something else as a word of a header: "Has AC", "Landscaped grounds".
_NOT_IN_HEADERS = word_set("ac cent cents grounds perch")


def fold(text: str) -> str:
    """In lower case, without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l").replace("ø", "o"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    # Korean syllables are put together again.
    return unicodedata.normalize("NFC", bare)


def spaced(text: str) -> str:
    """`ResidentialLease` and `RESIDENTIAL_LEASE` are `residential lease`."""
    return " ".join(fold(_CAMEL.sub(" ", text)).replace("_", " ").split())


@dataclass(frozen=True)
class Header:
    # Every word in full, in lower case, with spaces between.
    words: str
    # The same without the unit, the currency and filler: what roles are matched on.
    phrase: str
    unit: str
    currency: str
    # Whether it says that the numbers are in thousands, lakh or the like.
    is_scaled: bool

    def has(self, pattern: str) -> bool:
        """Whether some whole words match the regular expression."""
        return re.search(rf"(?<!\S)(?:{pattern})(?!\S)", self.words) is not None

    @property
    def key(self) -> str:
        """The same for two spellings of one header."""
        return self.words.replace(" ", "")


@lru_cache(maxsize=4096)
def read_header(name: str) -> Header:
    words = _words(name)
    unit, rest = _take_unit(words)
    currency = next((CURRENCIES[word] for word in rest if word in CURRENCIES), "")
    if written := re.search(r"\b[a-z]{1,2}\$", name.lower()):
        currency = CURRENCIES.get(written[0], currency)
    scales = [word for word in rest if word in MULTIPLIERS or word in ("000", "1000")]
    kept = [w for w in rest if w not in _FILLER and w not in CURRENCIES and w not in scales]
    phrase = _TRIMMINGS.sub("", " ".join(kept))
    return Header(" ".join(words), phrase, unit, currency, bool(scales))


def _words(name: str) -> list[str]:
    tokens = _TOKEN.findall(spaced(name.strip()[:200]))
    pieces = [piece for token in tokens for piece in _split(token) or (_in_full(token),)]
    return [_SIGNS.get(piece) or ABBREVIATIONS.get(piece, piece) for piece in pieces]


@lru_cache(maxsize=4096)
def _in_full(token: str) -> str:
    """The word that has the token's ends, and its other letters in their order."""
    if not 5 <= len(token) <= 12:
        return token
    letters = ".*".join(map(re.escape, token))
    return next((word for word in SHORTENED if re.fullmatch(letters, word)), token)


@lru_cache(maxsize=4096)
def _split(token: str) -> tuple[str, ...] | None:
    """The fewest known words that make up the token."""
    if token in WORDS:
        return (token,)
    splits = [
        (token[:end], *rest)
        for end in range(min(len(token) - 2, 14), 1, -1)
        if token[:end] in WORDS and (rest := _split(token[end:]))
    ]
    # Any short word can be made of two-letter pieces.
    return min((split for split in splits if max(map(len, split)) > 2), key=len, default=None)


def _take_unit(words: list[str]) -> tuple[str, list[str]]:
    """The unit of area among the words, and the other words."""
    for length in (2, 1):
        for start in range(len(words) - length + 1):
            spelling = "".join(words[start : start + length]).replace("footage", "feet")
            unit = UNITS.get(spelling)
            if unit and unit.measures == "area" and spelling not in _NOT_IN_HEADERS:
                return unit.name, words[:start] + words[start + length :]
    return "", words


def is_in_words(name: str) -> bool:
    """Whether a header reads well as it is, unlike GrLivArea or sqft_living."""
    if "_" in name or (" " not in name and re.search(r"[a-z][A-Z.]\w", name)):
        return False
    return bool(re.search(r"[ /$]", name)) or (
        name.istitle() and name.isalpha() and len(_split(fold(name)) or "x") < 2
    )


def label_of(name: str) -> str:
    """`KitchenQual` is `Kitchen quality`. A header already in words stays as typed."""
    if is_in_words(name) and not (name.isupper() and re.search(r"[A-Z]{4}", name)):
        return name[0].upper() + name[1:]
    if is_in_words(name) or not name.isascii() or re.search(r"[^\w.# -]", name):
        words = name.replace("_", " ").lower().split()
    else:
        unit, words = _take_unit(_words(name))
        words = [word for word in words if word != "yn"]
        if unit and "per" in words:
            words.append(unit)
        elif unit and {"area", "size"}.isdisjoint(words):
            words.append("area")
    text = re.sub(r"\w+", lambda w: w[0].upper() if w[0] in INITIALS else w[0], " ".join(words))
    for pattern, plainer in REWORDINGS.items():
        text = re.sub(pattern, plainer, text)
    return text[0].upper() + text[1:] if text else name
