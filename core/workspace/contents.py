"""Everything that a user has created for one market."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from ..data.filters import Filters
from ..data.options import ReadOptions
from ..data.samples import SAMPLES

# Settings under these prefixes belong to the home on the form, and leave with it.
HOME_SETTINGS = ("home.", "grid.")
# Made anew for each home, so that an undo never mixes two homes into one.
HOME_ID = "home.id"
# Settings: how the sales were last read, and the doubts about that which the user has seen.
LAST_READ, CHECKED = "data.last_read", "data.checked"


@dataclass(frozen=True)
class SalesFile:
    """One uploaded file. Each of its sheets is kept as a table, and `chosen` holds the sales."""

    name: str
    sheets: tuple[str, ...]
    chosen: int = 0


@dataclass(frozen=True)
class HomesFile:
    """An uploaded list of homes, kept as one table under `key`."""

    name: str
    key: str = ""
    # In place of a key, from format 1: the file in base64, or nothing if it was too long to keep.
    content: str = ""

    @property
    def stored(self) -> SalesFile:
        return SalesFile(self.name, ("",))


@dataclass(frozen=True)
class UndoStep:
    """A change that can be undone: the parts of the state that it touched, before and after."""

    label: str
    at: str
    before: dict[str, Any]
    after: dict[str, Any]
    # The tables that undoing it needs.
    tables: tuple[str, ...] = ()
    # Whether it undid the change that `label` names.
    is_undo: bool = False


@dataclass
class Workspace:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    name: str = ""
    # The sales are either a sample or files, oldest first, each under the digest of its tables.
    sample: str | None = None
    files: dict[str, SalesFile] = field(default_factory=dict)
    options: ReadOptions = field(default_factory=ReadOptions)
    filters: Filters = field(default_factory=Filters)
    # Facts that the user has given on the Estimate form.
    home: dict[str, Any] = field(default_factory=dict)
    # Stored facts are in the files' own units times these, so a change of unit leaves them true.
    # None, from format 1, until the market is first read: they are then in that market's units.
    scales: dict[str, float] | None = field(default_factory=dict)
    # Ids of sales excluded by hand: from training only, or as invalid, from everything.
    held_out: set[int] = field(default_factory=set)
    invalid: set[int] = field(default_factory=set)
    # What pages remember, in JSON types, under keys like "broker.strength".
    settings: dict[str, Any] = field(default_factory=dict)
    # Saved valuations with their figures as they stood, in JSON types, by id.
    valuations: dict[str, dict[str, Any]] = field(default_factory=dict)
    # Lists of homes, by the page that prices them.
    lists: dict[str, HomesFile] = field(default_factory=dict)
    # By digest, the recipes put on the lab's leaderboard; None for one that was taken off it.
    recipes: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    history: dict[str, UndoStep] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.name or (SAMPLES[self.sample].title if self.sample else "Your sales")

    @property
    def stored_files(self) -> dict[str, SalesFile]:
        """The sales, the lists, and the sales that each saved valuation rests on."""
        files = {each.key: each.stored for each in self.lists.values() if each.key}
        for valuation in self.valuations.values():
            for key, file in valuation.get("basis", {}).get("files", {}).items():
                files[key] = SalesFile(file["name"], tuple(file["sheets"]), file["chosen"])
        return files | self.files

    @property
    def table_names(self) -> list[str]:
        return [name for key, file in self.stored_files.items() for name in table_names(key, file)]


def table_names(key: str, file: SalesFile) -> list[str]:
    """Where each sheet of a file is kept, inside a workspace."""
    return [f"tables/{key}-{number}.parquet" for number in range(len(file.sheets))]
