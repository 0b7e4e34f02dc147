"""A workspace as JSON: writing it, checking it, and merging two sets of changes to it."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from ..errors import InputError
from .filters import Filters, start_of
from .options import ReadOptions
from .samples import SAMPLES
from .workspace import SalesFile, Workspace

FORMAT = "homeworth-workspace"
VERSION = 1
STATE = "workspace.json"

# Lists that stand for sets, so that two tabs can each add to them.
_SETS = frozenset({"held_out", "invalid", "rules_off"})
_MISSING = object()


class Damaged(InputError):
    def __init__(self) -> None:
        super().__init__(
            "This workspace is damaged, or is not a Homeworth workspace. It has been left as "
            "it is. Open an earlier download of it, or upload the sales again."
        )


def encode(space: Workspace) -> bytes:
    state = {
        "format": FORMAT,
        "version": VERSION,
        "name": space.name,
        "sample": space.sample,
        "files": {key: vars(file) for key, file in space.files.items()},
        "options": space.options.to_json(),
        "filters": vars(space.filters),
        "home": space.home,
        "held_out": sorted(map(int, space.held_out)),
        "invalid": sorted(map(int, space.invalid)),
        "settings": space.settings,
        "valuations": space.valuations,
    }
    return json.dumps(state, ensure_ascii=False).encode()


def decode(content: bytes, id: str) -> Workspace:
    try:
        state = json.loads(content)
        version = state.pop("version") if state.pop("format") == FORMAT else None
        space = _checked(_built(state, id)) if version == VERSION else None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise Damaged from error
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"This workspace was saved by a newer Homeworth (format {version}; this one reads "
            f"format {VERSION}). It has been left as it is. Update Homeworth to open it."
        )
    if space is None:
        raise Damaged
    return space


def merge_states(base: bytes, mine: bytes, theirs: bytes) -> bytes:
    state = merged(json.loads(base), json.loads(mine), json.loads(theirs))
    return json.dumps(state, ensure_ascii=False).encode()


def merged(base: Any, mine: Any, theirs: Any, key: str = "") -> Any:
    """`theirs`, with whatever `mine` has changed since `base`. Where both changed, mine wins."""
    if mine == base:
        return theirs
    if key in _SETS and all(isinstance(side, list) for side in (base, mine, theirs)):
        return sorted(set(theirs) - (set(base) - set(mine)) | (set(mine) - set(base)))
    if not (isinstance(mine, dict) and isinstance(theirs, dict)):
        return mine
    was = base if isinstance(base, dict) else {}
    values = {
        k: merged(was.get(k, _MISSING), mine.get(k, _MISSING), theirs.get(k, _MISSING), k)
        for k in theirs | mine
    }
    return {name: value for name, value in values.items() if value is not _MISSING}


def _built(state: dict[str, Any], id: str) -> Workspace:
    typed: dict[str, Any] = {
        "id": id,
        "files": {key: SalesFile(**_tupled(file)) for key, file in state["files"].items()},
        "options": ReadOptions.from_json(state["options"]),
        "filters": Filters(**_tupled(state["filters"])),
        "held_out": set(state["held_out"]),
        "invalid": set(state["invalid"]),
    }
    return Workspace(**state | typed)


def _tupled(record: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(item) if isinstance(item, list) else item for key, item in record.items()}


def _checked(space: Workspace) -> Workspace | None:
    """None, or an error, unless every page can use the workspace and it can be saved again."""
    encode(space)
    ends = [end for end in (space.filters.first_month, space.filters.last_month) if end]
    sound = (
        _fits(space, Workspace)
        and (space.sample is None if space.files else space.sample in SAMPLES)
        and all(re.fullmatch("[0-9a-f]{32}", key) for key in space.files)
        and all(0 <= file.chosen < len(file.sheets) for file in space.files.values())
        and all(0 <= sale < 2**53 for sale in space.held_out | space.invalid)
        and all(start_of(end).isoformat()[:7] == end for end in ends)
    )
    return space if sound else None


def _fits(value: Any, hint: Any) -> bool:
    """Whether a value is of the type that its field declares."""
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if kind is Any:
        return True
    if kind is UnionType:
        return any(_fits(value, option) for option in inner)
    if not isinstance(value, kind):
        return False
    if is_dataclass(value):
        hints = get_type_hints(kind)
        return all(_fits(getattr(value, part.name), hints[part.name]) for part in fields(value))
    if isinstance(value, Mapping):
        return all(_fits(item, inner[1]) for item in value.values())
    return not inner or all(_fits(item, inner[0]) for item in value)
