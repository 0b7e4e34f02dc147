"""A column as its distinct texts, so that each is interpreted once however many rows hold it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .lexicon import word_list

# What a spreadsheet shows where a formula fails.
ERRORS = word_list("#n/a #value! #ref! #div/0! #name? #num! #null! #spill! #calc!")
# "None" is not among these: it says that a home lacks a thing.
_BLANKS = pa.array(
    [
        "",
        *word_list("na n/a n.a. n/d nan nat null <na> \\n - -- --- – — ? ."),
        *ERRORS,
        *word_list("00/00/0000 0000-00-00 unknown unk missing k.a. unbekannt inconnu desconocido"),
        "not available",
        "not known",
        "not provided",
    ]
)
_SAMPLE_ROWS = 400


def matches(texts: pa.Array, pattern: str) -> np.ndarray:
    """Which texts hold the regular expression."""
    return np.asarray(pc.match_substring_regex(texts, pattern).fill_null(False))


def as_text(value: Any) -> str | None:
    """A typed cell as text that can be read in only one way."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple | np.ndarray):
        return ", ".join(map(str, value))
    if pd.isna(value):
        return None
    if isinstance(value, date):
        return f"{value.year:04}-{value.month:02}-{value.day:02}"
    if isinstance(value, float | np.floating | Decimal):
        text = str(value).removesuffix(".0")
        # 1.234 could be taken for a thousand and more; 1.2340 could not.
        return text + "0" if text[-4:-3] == "." else text
    return str(value)


def text_array(values: pd.Series) -> pa.Array:
    if isinstance(values.dtype, pd.StringDtype) or values.dtype.kind in "iuf":
        array = pa.array(values)
        array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
        return _floats_as_text(array) if values.dtype.kind == "f" else array.cast(pa.string())
    if values.dtype == object:
        return pa.array([as_text(value) for value in values], pa.string())
    codes, distinct = pd.factorize(values)
    texts = pa.array([as_text(value) for value in distinct.to_numpy(object)], pa.string())
    return texts.take(pa.array(codes, mask=codes < 0))


def _floats_as_text(floats: pa.Array) -> pa.Array:
    """As `as_text` writes them, but quickly."""
    encoded = floats.dictionary_encode()
    numbers = np.asarray(encoded.dictionary, float)
    is_whole = (np.abs(numbers) < 2**63) & (numbers == np.floor(numbers))
    wholes = pa.array(np.where(is_whole, numbers, 0).astype(np.int64)).cast(pa.string())
    others = pc.replace_substring_regex(encoded.dictionary.cast(pa.string()), r"\.\d{3}$", r"\00")
    return pc.if_else(is_whole, wholes, others).take(encoded.indices)


def categorical(codes: np.ndarray, levels: tuple[str, ...]) -> pd.Categorical:
    """From each row's place among the levels, or -1 for unknown."""
    return pd.Categorical.from_codes(codes, dtype=_category_type(levels), validate=False)


@lru_cache(maxsize=256)
def _category_type(levels: tuple[str, ...]) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.Index(levels, dtype="str"))


def mix(columns: Sequence[np.ndarray]) -> np.ndarray:
    """For each row, a 64-bit hash of its values in these columns."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for values in columns:
        bits = values.view(np.uint64) if values.itemsize == 8 else values.astype(np.uint64)
        mixed ^= bits
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return mixed


def combine_codes(columns: Sequence[np.ndarray]) -> np.ndarray:
    """For each row, a number from 0 shared by the rows that agree in every column."""
    mixed = mix(columns)
    ordered = np.sort(mixed)
    # Sorting is ten times as quick as hashing, and often shows that no two rows agree.
    return pd.factorize(mixed)[0] if (ordered[1:] == ordered[:-1]).any() else np.arange(len(mixed))


def first_rows(codes: np.ndarray) -> np.ndarray:
    """For each number from 0 in `codes`, the first row that holds it."""
    rows = np.zeros(codes.max(initial=-1) + 1, int)
    rows[codes[::-1]] = np.arange(len(codes))[::-1]
    return rows


def sharing(groups: np.ndarray, among: np.ndarray) -> np.ndarray:
    """The rows among these whose group has another of them."""
    rows = np.flatnonzero(among)
    return rows[np.bincount(groups[rows])[groups[rows]] > 1]


@dataclass(frozen=True, eq=False)
class Cells:
    # Distinct, trimmed and not blank.
    texts: pa.Array
    # For each row, its place in `texts`, or -1 for a blank.
    codes: np.ndarray
    # The rows at which a further file starts.
    breaks: tuple[int, ...] = ()
    # How many of the blanks were a formula's error, by its text. Only `of` counts them.
    errors: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: pa.Array, breaks: tuple[int, ...] = ()) -> "Cells":
        encoded = rows.dictionary_encode()
        raw = cls(encoded.dictionary, np.asarray(encoded.indices.fill_null(-1)), breaks)
        texts = pc.utf8_trim_whitespace(raw.texts)
        if pc.any(pc.starts_with(texts, "=")).as_py():
            # How exports keep a spreadsheet from dropping leading zeros.
            texts = pc.replace_substring_regex(texts, r'^="(.*)"$', r"\1")
        # No word for a blank is this long, and remarks are not worth a copy.
        blank = pc.is_in(pc.ascii_lower(pc.utf8_slice_codeunits(texts, 0, 20)), _BLANKS)
        if not blank.true_count:
            return raw.respell(texts)
        kept = ~np.asarray(blank)
        codes = raw.spread(np.where(kept, np.cumsum(kept) - 1, -1), -1)
        blanks = zip(texts.filter(blank).to_pylist(), raw.counts[~kept].tolist(), strict=True)
        errors = {text: count for text, count in blanks if text.lower() in ERRORS}
        cells = cls(raw.texts.filter(kept), codes, breaks).respell(texts.filter(kept))
        return replace(cells, errors=errors)

    def respell(self, texts: pa.Array) -> "Cells":
        """With each text replaced. Those that become the same are merged; a null is a blank."""
        if texts.equals(self.texts):
            return self
        encoded = texts.dictionary_encode()
        codes = self.spread(np.asarray(encoded.indices.fill_null(-1)), -1)
        return Cells(encoded.dictionary, codes, self.breaks)

    def spread(self, values: np.ndarray, blank: Any) -> np.ndarray:
        """From one value a text to one a row."""
        return np.append(values, np.array([blank], values.dtype)).take(self.codes)

    def take(self, rows: np.ndarray | slice) -> "Cells":
        codes = self.codes[rows]
        used, places = np.unique(codes, return_inverse=True)
        return Cells(self.texts.take(used[used >= 0]), places - (used < 0).sum())

    def files(self) -> list["Cells"]:
        """The cells of each file, which may each have its own way with numbers and dates."""
        if not self.breaks:
            return [self]
        return [self.take(slice(*ends)) for ends in pairwise((0, *self.breaks, len(self.codes)))]

    def rows(self) -> pa.Array:
        return self.texts.take(pa.array(self.codes, mask=self.codes < 0))

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.codes + 1, minlength=len(self.texts) + 1)[1:]

    @cached_property
    def filled(self) -> int:
        return int(np.count_nonzero(self.codes >= 0))

    @cached_property
    def sample(self) -> "Cells":
        """Filled cells from all over the column: enough to tell what kind it is."""
        rows = np.flatnonzero(self.codes >= 0)
        return self.take(rows[:: max(1, len(rows) // _SAMPLE_ROWS)])

    def share(self, chosen: np.ndarray) -> float:
        """The share of filled cells whose text is chosen."""
        return float(self.counts[chosen].sum() / max(self.filled, 1))


def joined(parts: Sequence[Cells], separator: str = " ") -> Cells:
    """Several columns as one."""
    if len(parts) == 1:
        return parts[0]
    codes = combine_codes([part.codes for part in parts])
    rows = first_rows(codes)
    texts = pa.nulls(len(rows), pa.string())
    for part in parts:
        more = Cells(part.texts, part.codes[rows]).rows()
        texts = pc.coalesce(pc.binary_join_element_wise(texts, more, separator), texts, more)
    whole = Cells.of(texts)
    return Cells(whole.texts, whole.codes[codes], parts[0].breaks)
