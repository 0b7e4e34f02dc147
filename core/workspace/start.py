"""What `homeworth app` was asked to open. It reaches the dashboard through the environment."""

import json
import os
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ..data.files.tables import choose_sheet, file_content, read_file
from ..data.market import digest_of
from ..data.reading import sample_tables, with_choices
from ..data.samples import names_sample
from .archive import SUFFIX, packed_state, unpack
from .sales import Draft, untouched
from .state import state_of
from .store import Saved, Store, every_workspace

_VARIABLE = "HOMEWORTH_START"
_SINCE_FORMAT_1 = (
    *("scales", "lists", "recipes", "history"),
    *("keep_strays", "without_roles", "same_as", "corrections", "own_columns"),
)


@dataclass(frozen=True)
class Start:
    # A file of sales, a workspace file, a sample's name or a saved workspace's id.
    source: str
    # As for `read_sales`.
    choices: dict[str, Any] = field(default_factory=dict)

    def announce(self) -> None:
        os.environ[_VARIABLE] = json.dumps(asdict(self))

    @classmethod
    def announced(cls) -> "Start | None":
        given = os.environ.get(_VARIABLE)
        return cls(**json.loads(given)) if given else None

    def draft(self) -> Draft:
        if (saved := self._saved()) is not None:
            space = replace(saved.load(), history={})
            return Draft(space, {name: saved.table(name) for name in space.table_names})
        if self.source.lower().endswith(SUFFIX):
            return unpack(file_content(Path(self.source)), Path(self.source).name)
        choices = dict(self.choices)
        sheet, encoding = choices.pop("sheet", None), choices.pop("encoding", None)
        if names_sample(self.source):
            draft, sheets = untouched(self.source), sample_tables(self.source)
        else:
            sheets = read_file(self.source, encoding)
            chosen = choose_sheet(sheets, sheet)
            draft = untouched(None).with_file(sorted(sheets, key=lambda each: each is not chosen))
        return draft.changed(options=with_choices(draft.workspace.options, choices, sheets))

    def place(self, store: Store, draft: Draft) -> Saved:
        """The same command leads a browser back to its own work; other browsers get a copy."""
        saved = self._saved()
        if saved is not None and saved.folder.parent == store.folder:
            return saved
        if saved is not None or self == Start(draft.workspace.sample or ""):
            return store.place_for(self.source)
        if self.source.lower().endswith(SUFFIX):
            return store.place_for(digest_of(packed_state(file_content(Path(self.source)))))
        # Folders on users' disks are named by this text, so it keeps the shape of format 1.
        state = state_of(draft.workspace)
        state["version"] = 1
        options = state["options"].items()
        state["options"] = {key: to for key, to in options if to or key not in _SINCE_FORMAT_1}
        named_by = {key: state[key] for key in state if key not in _SINCE_FORMAT_1}
        return store.place_for(digest_of(json.dumps(named_by, ensure_ascii=False)))

    def _saved(self) -> Saved | None:
        return next((saved for saved in every_workspace() if saved.id == self.source), None)
