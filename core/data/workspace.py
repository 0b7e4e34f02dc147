"""Everything that a user has created for one market."""

import secrets
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Workspace:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    sample: str | None = "ames"
    # Facts that the user has set on the Estimate form. None is a fact cleared to unknown.
    home: dict[str, Any] = field(default_factory=dict)
    # Ids of sales excluded by hand: from training only, or as invalid, from everything.
    held_out: set[int] = field(default_factory=set)
    invalid: set[int] = field(default_factory=set)
    # What pages remember, in JSON types, under keys like "broker.strength".
    settings: dict[str, Any] = field(default_factory=dict)
    # Saved valuations with their figures as they stood, in JSON types, by id.
    valuations: dict[str, dict[str, Any]] = field(default_factory=dict)
