"""A change to the sales is only a proposal until it reads well, so a failure harms nothing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from core.data.market import digest_of
from core.data.options import DATE_ORDERS, Question
from core.errors import InputError
from core.workspace.contents import table_names
from core.workspace.sales import Draft, chosen_table, untouched
from core.workspace.state import State, encode, state_of
from pages.common import state
from pages.common.display import literal, note
from pages.common.widgets import widget_key

_QUESTION_LABELS = {"price": "Price column", "date_order": "Date order", "same_as": "That column"}


@dataclass(frozen=True)
class _Proposal:
    draft: Draft
    # The state that the draft started from; None for a new market.
    base: State | None
    # What to call it where it can be undone.
    label: str = ""
    # Why it could not be read, once it has been tried.
    problem: str | None = None
    question: Question | None = None


def current_draft() -> Draft:
    return Draft(state.workspace())


def propose(
    draft: Draft, label: str = "Changed how the sales are read", *, new_market: bool = False
) -> None:
    base = None if new_market else state_of(state.workspace())
    st.session_state["proposal"] = _Proposal(draft, base, label)


def refuse(problem: str) -> None:
    """For an upload that gives no table at all."""
    st.session_state["proposal"] = _Proposal(untouched(None), None, problem=problem)


def setting(
    widget: Callable[..., Any],
    label: str,
    name: str,
    value: Any,
    change: Callable[[Draft, Any], Draft],
    **options: Any,
) -> None:
    """A widget that shows `value`, and proposes `change(draft, chosen)` when it is changed."""
    key = widget_key(f"data.{name}")
    st.session_state[key] = value

    def changed() -> None:
        propose(change(current_draft(), st.session_state[key]))

    widget(label, key=key, on_change=changed, **options)


def settle() -> None:
    """Carries out the waiting proposal, or shows what stands in its way."""
    proposal = st.session_state.get("proposal")
    if proposal is None:
        return
    if proposal.problem is None:
        proposal = st.session_state["proposal"] = _tried(proposal)
    if proposal is None:
        st.rerun()
    with st.container(border=True):
        _ask(proposal)


def _tried(proposal: _Proposal) -> _Proposal | None:
    """None once it is carried out."""
    try:
        if proposal.base is None:
            state.switch_to(state.own_store().new(), proposal.draft)
        else:
            state.commit(proposal.draft.rebased(proposal.base, state.workspace()), proposal.label)
    except Question as asked:
        return replace(proposal, problem=asked.question, question=asked.with_traceback(None))
    except InputError as error:
        return replace(proposal, problem=str(error))
    except Exception:
        _drop()
        raise
    return None


def _ask(proposal: _Proposal) -> None:
    if proposal.question is None:
        st.error(literal(f"{proposal.problem} Nothing has changed."), icon=":material/error:")
    else:
        st.info(literal(proposal.problem), icon=":material/help:")
        _first_rows(proposal.draft)
        draft, question = proposal.draft, proposal.question
        _answer(
            proposal,
            _QUESTION_LABELS[question.option],
            lambda answer: draft.changed(
                options=draft.workspace.options.answering(question, answer)
            ),
            options=question.choices,
            index=None,
            format_func=lambda choice: DATE_ORDERS.get(choice, choice) or "It has none",
        )
    for key, file in proposal.draft.workspace.files.items():
        if len(file.sheets) > 1 and (proposal.base is None or key not in state.workspace().files):
            _answer(
                proposal,
                literal(f"Sheet of {file.name}"),
                partial(proposal.draft.with_sheet, key),
                options=file.sheets,
                index=file.chosen,
            )
    st.button("Cancel" if proposal.question else "Dismiss", on_click=_drop)


def _first_rows(draft: Draft) -> None:
    """Of each file that is being opened, to answer by."""
    for key, file in draft.workspace.files.items():
        if table_names(key, file)[0] in draft.tables:
            note(f"The first rows of {file.name}")
            table = chosen_table(key, file, draft.tables.__getitem__)
            st.dataframe(table.cells.head(4), hide_index=True)


def _answer(proposal: _Proposal, label: str, apply: Callable[[str], Draft], **options: Any) -> None:
    key = f"answer.{label}.{digest_of(encode(proposal.draft.workspace))}"

    def answered() -> None:
        draft = apply(st.session_state[key])
        st.session_state["proposal"] = _Proposal(draft, proposal.base, proposal.label)

    st.selectbox(label, key=key, on_change=answered, width=360, **options)


def _drop() -> None:
    st.session_state.pop("proposal", None)
