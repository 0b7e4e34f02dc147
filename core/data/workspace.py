"""Everything that a user has created for one market."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from .filters import Filters
from .options import ReadOptions
from .samples import SAMPLES


@dataclass(frozen=True)
class SalesFile:
    """One uploaded file. Each of its sheets is kept as a table, and `chosen` holds the sales."""

    name: str
    sheets: tuple[str, ...]
    chosen: int = 0


@dataclass
class Workspace:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    name: str = ""
    # The sales are either a sample or files, oldest first, each under the digest of its tables.
    sample: str | None = None
    files: dict[str, SalesFile] = field(default_factory=dict)
    options: ReadOptions = field(default_factory=ReadOptions)
    filters: Filters = field(default_factory=Filters)
    # Facts that the user has set on the Estimate form. None is a fact cleared to unknown.
    home: dict[str, Any] = field(default_factory=dict)
    # Ids of sales excluded by hand: from training only, or as invalid, from everything.
    held_out: set[int] = field(default_factory=set)
    invalid: set[int] = field(default_factory=set)
    # What pages remember, in JSON types, under keys like "broker.strength".
    settings: dict[str, Any] = field(default_factory=dict)
    # Saved valuations with their figures as they stood, in JSON types, by id.
    valuations: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.name or (SAMPLES[self.sample].title if self.sample else "Your sales")

    @property
    def table_names(self) -> list[str]:
        return [name for key, file in self.files.items() for name in table_names(key, file)]


def table_names(key: str, file: SalesFile) -> list[str]:
    """Where each sheet of a file is kept, inside a workspace."""
    return [f"tables/{key}-{number}.parquet" for number in range(len(file.sheets))]
