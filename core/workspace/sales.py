"""A workspace's sales: taking files in, and reading them as a market."""

from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from ..data.files.tables import Table, read_tables
from ..data.market import digest_of
from ..data.options import ReadOptions
from ..data.reading import read_market, read_sample, sample_options
from ..data.record import Reading
from ..errors import InputError
from .contents import HomesFile, SalesFile, Workspace, table_names
from .state import Damaged, State, decode, merged, state_of

# Gives the Parquet bytes of one of a workspace's tables, by name.
TableSource = Callable[[str], bytes]


@dataclass(frozen=True)
class Draft:
    """A workspace as it would be, with the tables that are not saved yet."""

    workspace: Workspace
    tables: Mapping[str, bytes] = field(default_factory=dict)

    def changed(self, **fields: Any) -> "Draft":
        return replace(self, workspace=replace(self.workspace, **fields))

    def with_options(self, **options: Any) -> "Draft":
        return self.changed(options=replace(self.workspace.options, **options))

    def with_choice(self, option: str, column: str, value: Any) -> "Draft":
        """With one column's entry in one of the options that go by column."""
        if option == "roles":
            return self.changed(options=self.workspace.options.with_role(column, value))
        return self.with_options(
            **{option: {**getattr(self.workspace.options, option), column: value}}
        )

    def with_file(self, sheets: Sequence[Table]) -> "Draft":
        """With one more file, given as its sheets, of which the first holds the sales."""
        return self.with_stored(*as_stored(sheets))

    def with_stored(self, key: str, file: SalesFile, tables: Mapping[str, bytes]) -> "Draft":
        space = self.workspace
        if key in space.files:
            raise InputError(
                f'"{file.name}" holds the same rows as "{space.files[key].name}", '
                "so there is nothing to add."
            )
        name = space.name or Path(file.name).stem.replace("_", " ")
        files = space.files | {key: file}
        return Draft(replace(space, name=name, files=files), {**self.tables, **tables})

    def with_replaced(
        self, old: str, key: str, file: SalesFile, tables: Mapping[str, bytes]
    ) -> "Draft":
        """With a file in another's place: in the market, and under each saved valuation."""

        def swapped(files: Mapping[str, Any], new: Any) -> dict[str, Any]:
            return dict((key, new) if k == old else (k, each) for k, each in files.items())

        state = state_of(self.workspace)
        for holder in (state, *(v["basis"] for v in state["valuations"].values() if "basis" in v)):
            holder["files"] = swapped(holder["files"], vars(file))
        return Draft(decode(state, self.workspace.id), {**self.tables, **tables})

    def with_list(self, page: str, table: Table) -> "Draft":
        key, _, tables = as_stored([table])
        lists = self.workspace.lists | {page: HomesFile(table.name, key)}
        return Draft(replace(self.workspace, lists=lists), {**self.tables, **tables})

    def with_sheet(self, key: str, sheet: str) -> "Draft":
        space = self.workspace
        file = replace(space.files[key], chosen=space.files[key].sheets.index(sheet))
        # A price column chosen on one sheet says nothing of another.
        options = space.options if len(space.files) > 1 else replace(space.options, price=None)
        return self.changed(files=space.files | {key: file}, options=options)

    def without_file(self, key: str) -> "Draft":
        return self.changed(files={k: file for k, file in self.workspace.files.items() if k != key})

    def rebased(self, base: State, current: Workspace) -> "Draft":
        """The changes made since the state `base`, on top of what other tabs have done since."""
        state = merged(base, state_of(self.workspace), state_of(current))
        return replace(self, workspace=decode(state, current.id))


def untouched(sample: str | None) -> Draft:
    """A sample's workspace as it starts, or with None, one that is waiting for files."""
    options = ReadOptions() if sample is None else sample_options(sample)
    return Draft(Workspace(sample=sample, options=options))


def reading_key(space: Workspace) -> str:
    """Equal for workspaces whose sales read alike."""
    return repr((space.title, space.sample, space.files, space.options))


def read_workspace(space: Workspace, source: TableSource) -> Reading:
    if space.sample is not None:
        return read_sample(space.sample, space.options, space.title)
    tables = [chosen_table(key, file, source) for key, file in space.files.items()]
    return read_market(tables, space.options, space.title)


def verified_tables(key: str, file: SalesFile, source: TableSource) -> list[bytes]:
    """The key is checked because every visitor's cached results hang on it."""
    stored = [source(name) for name in table_names(key, file)]
    if digest_of(*stored) != key:
        raise Damaged
    return stored


def damaged_files(space: Workspace, source: TableSource) -> dict[str, SalesFile]:
    damaged = {}
    for key, file in space.stored_files.items():
        try:
            verified_tables(key, file, source)
        except Damaged:
            damaged[key] = file
    return damaged


def as_stored(sheets: Sequence[Table]) -> tuple[str, SalesFile, dict[str, bytes]]:
    """A file's key, its record and its tables by name."""
    stored = [sheet.cells.to_parquet(index=False, compression="zstd") for sheet in sheets]
    key, file = digest_of(*stored), SalesFile(sheets[0].name, tuple(s.sheet for s in sheets))
    return key, file, dict(zip(table_names(key, file), stored, strict=True))


def list_cells(homes: HomesFile, source: TableSource) -> pd.DataFrame:
    if homes.key:
        return chosen_table(homes.key, homes.stored, source).cells
    if not homes.content:
        raise InputError(f'"{homes.name}" was not kept. Upload it again to price it.')
    return read_tables(b64decode(homes.content), homes.name)[0].cells


def chosen_table(key: str, file: SalesFile, source: TableSource) -> Table:
    content = verified_tables(key, file, source)[file.chosen]
    cells = parquet.ParquetFile(pa.BufferReader(content)).read().to_pandas(ignore_metadata=True)
    return Table(file.name, file.sheets[file.chosen], cells, digest_of(content))
