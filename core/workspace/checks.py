"""What a workspace remembers of how its sales were read, and of the user's check of that."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..data.files.layout import HIDDEN, OVERFLOW
from ..data.market import digest_of
from ..data.record import Reading
from ..errors import InputError
from ..formats import counted
from .contents import CHECKED, LAST_READ, Workspace
from .sales import Draft
from .store import Store

_SALES = "Sales used"


def headers_key(headers: Iterable[str]) -> str:
    return digest_of(*sorted(set(headers) - {OVERFLOW, HIDDEN}))


def _record(space: Workspace, reading: Reading) -> dict[str, Any]:
    # Without what is unset, so that an option added by a release leaves the key as it was.
    chosen = {name: value for name, value in space.options.to_json().items() if value}
    columns = {
        column.name: "Set aside" if column.set_aside else column.kind
        for column in reading.market.columns
    }
    files = [(key, file.chosen) for key, file in space.files.items()]
    return {
        "inputs": digest_of(json.dumps([files, chosen], sort_keys=True)),
        "headers": headers_key(reading.cells.columns),
        "found": {_SALES: f"{len(reading.market):,}"} | columns,
    }


def note_reading(space: Workspace, reading: Reading) -> None:
    """A record of the same files and choices stays, to show what a release has changed."""
    record = _record(space, reading)
    if space.settings.get(LAST_READ, {}).get("inputs") not in (record["inputs"], ""):
        space.settings[LAST_READ] = record


def is_unrecorded(space: Workspace) -> bool:
    """Whether it was last read by a release that kept no record."""
    return space.settings.get(LAST_READ, {}).get("inputs") == ""


def changes_in_reading(space: Workspace, reading: Reading) -> list[tuple[str, str, str]]:
    """What this release makes of the same files and choices: each name, then and now."""
    was, now = space.settings.get(LAST_READ, {}), _record(space, reading)
    if was.get("inputs") != now["inputs"]:
        return []
    old, new = was["found"], now["found"]
    pairs = ((name, old.get(name, "None"), new.get(name, "None")) for name in new | old)
    return [pair for pair in pairs if pair[1] != pair[2]]


def open_doubts(space: Workspace, reading: Reading) -> list[str]:
    return [d.text for d in reading.doubts if d.text not in space.settings.get(CHECKED, ())]


def needs_check(space: Workspace, reading: Reading) -> bool:
    is_open = CHECKED not in space.settings or open_doubts(space, reading)
    return space.sample is None and bool(is_open or changes_in_reading(space, reading))


def call_to_check(space: Workspace, reading: Reading) -> str:
    """A line for the other pages, while the reading has changed or is in doubt."""
    if is_unrecorded(space) or changes_in_reading(space, reading):
        return "This release may read your sales differently. See how under Your data"
    count = len(open_doubts(space, reading))
    return f"{counted(count, 'question')} about your file. Answer under Your data" * bool(count)


def confirm(space: Workspace, reading: Reading) -> None:
    space.settings[CHECKED] = [doubt.text for doubt in reading.doubts]
    space.settings[LAST_READ] = _record(space, reading)


def with_last_choices(draft: Draft, headers: Iterable[str], store: Store) -> tuple[Draft, str]:
    """With the choices made for the latest market that has these headers, and its name."""
    key = headers_key(headers)
    for saved in store.workspaces():
        with suppress(InputError):
            other = saved.load()
            if other.settings.get(LAST_READ, {}).get("headers") == key:
                # These are about that market's sales, and not about its columns.
                options = replace(other.options, corrections={}, own_columns={}, keep_strays=False)
                checked = {name: other.settings[name] for name in {CHECKED} & other.settings.keys()}
                is_chosen = options != draft.workspace.options
                return draft.changed(options=options, settings=checked), other.title * is_chosen
    return draft, ""
