"""The levels of a category: one spelling for each, yes and no, and cells that list several."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..columns import ABSENT, NO, YES, Column, Role
from .cells import Cells, first_rows, matches
from .headers import fold
from .scales import NO_WORDS, NONE_WORDS, YES_WORDS
from .vocabulary import THINGS

_LIST_SEPARATOR = r"\s*[,;|]\s*"
_MOST_MEMBERS = 20
_MOST_WORDED_LEVELS = 200


def level_keys(texts: pa.Array) -> pa.Array:
    """The same for two spellings of a level: `01001` and `1001.0`, `Elm Park` and `ELM  PARK`."""
    plain = pc.utf8_lower(pc.utf8_normalize(texts, "NFKD"))
    plain = pc.replace_substring_regex(plain, r"[\s_\x{300}-\x{36f}]+|\.0*$", "")
    return pc.replace_substring_regex(plain, r"^0+(\d)", r"\1")


def answer(text: str) -> str | None:
    word = fold(text).removesuffix(".0")
    return YES if word in YES_WORDS else NO if word in NO_WORDS | NONE_WORDS else None


def is_yes_no(cells: Cells) -> bool:
    texts = cells.texts[:21].to_pylist()
    # Alone, F may be freehold and 1 a count.
    is_code = len(texts) == 1 and texts[0].lower() in ("0", "1", "f", "t")
    return len(texts) <= 20 and not is_code and all(map(answer, texts))


def is_word_for_none(text: str, thing: str | None) -> bool:
    word = fold(text).replace("_", " ")
    pattern = rf"(no|without|sans|sin|sem|keine?r?) ({THINGS.get(thing or '', 'such')})"
    return word in NONE_WORDS or re.fullmatch(pattern, word) is not None


def tidy_levels(column: Column, cells: Cells) -> Cells:
    """Each level in its commonest spelling."""
    texts = pc.replace_substring_regex(cells.texts, r"\s\s+", " ")
    if column.role is Role.POSTCODE:
        texts = pc.replace_substring_regex(texts, r"^(\d{5})-\d{4}$|^(\d+)\.0+$", r"\1\2")
    if len(texts) <= _MOST_WORDED_LEVELS:
        words = texts.to_pylist()
        texts = pa.array(
            [ABSENT if is_word_for_none(w, column.part_of) else w for w in words], pa.string()
        )
    by_use = np.argsort(-cells.counts, kind="stable")
    keys = np.asarray(level_keys(texts).dictionary_encode().indices)
    return cells.respell(texts.take(by_use[first_rows(keys[by_use])][keys]))


def in_spelling_of(levels: Sequence[str], cells: Cells) -> Cells:
    """Respelled as these levels where they match; others stay as they are."""
    known = pa.array(levels, pa.string())
    places = pc.index_in(level_keys(cells.texts), level_keys(known))
    return cells.respell(pc.coalesce(known.take(places), cells.texts))


def listed_values(text: str) -> list[str]:
    values = re.split(_LIST_SEPARATOR, text.strip("[]"))
    return [" ".join(value.strip("'\" ").split()) for value in values if value.strip("'\" ")]


def members_of(cells: Cells) -> list[str]:
    """The commonest values in a column whose cells list several; none for any other column."""
    sample = cells.sample
    if sample.share(matches(sample.texts, _LIST_SEPARATOR)) < 0.05:
        return []
    lists = [listed_values(text) for text in sample.texts.to_pylist()]
    uses = Counter(fold(value) for values in lists for value in values)
    places = {(fold(value), place) for values in lists for place, value in enumerate(values)}
    later = {value for value, place in places if place}
    # In "Austin, TX" each value keeps its place, and every cell has as many.
    is_fixed = len(set(map(len, lists))) == 1 and len(places) == len(uses)
    recurring = sum(count for value, count in uses.items() if count > 1 and value in later)
    if is_fixed or recurring < 0.5 * sum(uses[value] for value in later):
        return []
    rows: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for text, count in zip(cells.texts.to_pylist(), cells.counts, strict=True):
        for value in listed_values(text):
            rows[spellings.setdefault(fold(value), value)] += count
    common = [value for value, count in rows.most_common(_MOST_MEMBERS) if count > 1]
    return [value for value in common if not is_word_for_none(value, None)]


def has_member(cells: Cells, member: str) -> Cells:
    words = r"\s+".join(re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", word) for word in member.split())
    found = matches(cells.texts, rf"""(?i)(^|[,;|\[])[\s'"]*{words}[\s'"]*($|[,;|\]])""")
    return cells.respell(pa.array(np.where(found, YES, NO), pa.string()))
