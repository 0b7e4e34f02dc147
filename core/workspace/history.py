"""Undoing whatever replaced or removed work."""

import secrets
from dataclasses import replace
from datetime import datetime

from ..errors import InputError
from .contents import HOME_ID, UndoStep, Workspace
from .state import Damaged, State, decode, home_of, merged, state_of, with_home

MOST_STEPS = 50


def latest_first(space: Workspace) -> list[tuple[str, UndoStep]]:
    return sorted(space.history.items(), key=lambda item: item[1].at, reverse=True)


def with_step(was: Workspace, now: Workspace, label: str, is_undo: bool = False) -> Workspace:
    """`now`, with the way back to `was` in its history, if they differ."""
    before, after = (state_of(replace(space, history={})) for space in (was, now))
    if before == after:
        return now
    old, new = _differing(before, after), _differing(after, before)
    if home_of(before) != home_of(after):
        old, new = merged({}, home_of(before), old), merged({}, home_of(after), new)
    at = datetime.now().astimezone().isoformat()
    step = UndoStep(label, at, old, new, tuple(was.table_names), is_undo)
    kept = dict(latest_first(now)[: MOST_STEPS - 1])
    return replace(now, history={secrets.token_hex(8): step} | kept)


def undone(space: Workspace, key: str) -> Workspace:
    """Without one step, but with all else done since. The undoing can be undone in turn."""
    step, now = space.history[key], state_of(space)
    try:
        state = merged(step.after, step.before, now)
        if "home" in step.before and _replaces_home(step, space):
            state = with_home(state, step.before)
    except (KeyError, TypeError, AttributeError) as error:
        raise Damaged from error
    if not (state["files"] or state["sample"]):
        raise InputError("Undoing that would leave no sales. Undo the later changes first.")
    history = {other: kept for other, kept in space.history.items() if other != key}
    restored = replace(decode(state, space.id), history=history)
    return with_step(space, restored, step.label, not step.is_undo)


def _replaces_home(step: UndoStep, space: Workspace) -> bool:
    """Another home comes back whole, or facts typed since would be mixed into it."""
    is_same = step.before["settings"].get(HOME_ID) == space.settings.get(HOME_ID)
    return not is_same or step.before["home"] != step.after["home"]


def joined(base: Workspace, mine: Workspace, theirs: Workspace) -> Workspace:
    """Two tabs' changes. Where both changed the home, the other's goes whole into history."""
    was, own, other = map(state_of, (base, mine, theirs))
    state = merged(was, own, other)
    if home_of(was) in (home_of(own), home_of(other)):
        return decode(state, theirs.id)
    replaced, kept = (decode(with_home(state, side), theirs.id) for side in (other, own))
    label = "Replaced the home of another tab"
    # This tab's own home may have gone there in turn, and is now back.
    earlier = {
        key: step
        for key, step in kept.history.items()
        if step.label != label or home_of(step.before) != home_of(was)
    }
    return with_step(replaced, replace(kept, history=earlier), label)


def _differing(state: State, other: State) -> State:
    """The parts of a state that differ from the other's. Files come whole, to keep their order."""
    return {
        name: {k: v for k, v in part.items() if k not in other[name] or other[name][k] != v}
        if name in ("settings", "valuations", "lists", "recipes")
        else part
        for name, part in state.items()
        if part != other[name]
    }
