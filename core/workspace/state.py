"""A workspace as JSON: writing it, checking it, and merging two sets of changes to it."""

import json
import re
from dataclasses import fields, replace
from typing import Any

import msgspec

from ..data.filters import start_of
from ..data.options import Rule
from ..data.samples import SAMPLES
from ..errors import InputError
from .contents import HOME_SETTINGS, Workspace
from .upgrades import BASIS, UPGRADES

FORMAT = "homeworth-workspace"
VERSION = 2
STATE = "workspace.json"

State = dict[str, Any]

_KEYS = tuple(field.name for field in fields(Workspace) if field.name != "id")
# Lists that stand for sets, so that two tabs can each add to them.
_SETS = frozenset({"held_out", "invalid", "rules_off", "grid.dropped", "grid.added"})
_MISSING = object()


class Damaged(InputError):
    def __init__(self) -> None:
        super().__init__(
            "This workspace is damaged, or is not a Homeworth workspace. It has been left as "
            "it is. Open an earlier download of it, or upload the sales again."
        )


def encode(space: Workspace) -> bytes:
    state = {"format": FORMAT, "version": VERSION} | {key: getattr(space, key) for key in _KEYS}
    state["options"] = space.options.to_json()
    return json.dumps(state, ensure_ascii=False, default=_plain).encode()


def state_of(space: Workspace) -> State:
    """A copy in JSON types."""
    return json.loads(encode(space))


def decode(content: bytes | State, id: str) -> Workspace:
    """An earlier format is brought up to date."""
    try:
        state = json.loads(content) if isinstance(content, bytes) else dict(content)
        version = state.pop("version") if state.pop("format") == FORMAT else None
        while version in UPGRADES:
            state, version = UPGRADES[version](state), version + 1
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


def basis_of(space: Workspace) -> State:
    """What makes the workspace's market: its files, how they are read, filters and exclusions."""
    state = state_of(replace(space, settings={}, valuations={}, history={}))
    return {key: state[key] for key in BASIS}


def on_basis(space: Workspace, basis: State) -> Workspace:
    """A workspace with only the market of `basis`, in the currency of `space`."""
    bare = Workspace(name=space.name, sample=space.sample)
    past = decode(state_of(bare) | {key: basis.get(key) for key in BASIS}, space.id)
    return replace(past, options=replace(past.options, currency=space.options.currency))


def merged(base: Any, mine: Any, theirs: Any, key: str = "") -> Any:
    """`theirs`, with whatever `mine` has changed since `base`. Where both changed, mine wins."""
    if mine == base:
        return theirs
    if key in _SETS and theirs != base:
        old, own, other = (
            list[Any]([] if side is _MISSING else side) for side in (base, mine, theirs)
        )
        gone, known = set(old) - set(own), {*old, *other}
        return [each for each in other if each not in gone] + [e for e in own if e not in known]
    if theirs == base or not (isinstance(mine, dict) and isinstance(theirs, dict)):
        return mine
    was = base if isinstance(base, dict) else {}
    values = {
        k: merged(was.get(k, _MISSING), mine.get(k, _MISSING), theirs.get(k, _MISSING), k)
        for k in theirs | mine
    }
    return {name: value for name, value in values.items() if value is not _MISSING}


def home_of(state: State) -> State:
    """The part of a state that is the home on the form."""
    settings = state["settings"].items()
    return {
        "home": state["home"],
        "settings": {name: value for name, value in settings if name.startswith(HOME_SETTINGS)},
    }


def with_home(state: State, other: State) -> State:
    """`state` with the other's home, whole, in place of its own."""
    return merged(home_of(state), home_of(other), state)


def _plain(value: Any) -> Any:
    return sorted(map(int, value)) if isinstance(value, set) else vars(value)


def _built(state: State, id: str) -> Workspace:
    if state.keys() != set(_KEYS):
        raise KeyError(state.keys() ^ set(_KEYS))
    rules = [Rule[name] for name in state["options"].get("rules_off", ())]
    typed = {"id": id, "options": state["options"] | {"rules_off": rules}}
    return msgspec.convert(state | typed, Workspace)


def _checked(space: Workspace) -> Workspace | None:
    """None, or an error, unless every page can use the workspace and it can be saved again."""
    encode(space)
    ends = [end for end in (space.filters.first_month, space.filters.last_month) if end]
    sound = (
        (space.sample is None if space.files else space.sample in SAMPLES)
        and all(re.fullmatch("[0-9a-f]{32}", key) for key in space.stored_files)
        and all(0 <= file.chosen < len(file.sheets) for file in space.stored_files.values())
        and all(0 <= sale < 2**53 for sale in space.held_out | space.invalid)
        and all(0 < scale < 1e9 for scale in (space.scales or {}).values())
        and all(start_of(end).isoformat()[:7] == end for end in ends)
    )
    return space if sound else None
