"""Starting from a home that the file already describes."""

import streamlit as st

from core.pricing.form.fields import Form
from core.pricing.known_homes import MOST_FOUND, KnownHome, search_homes
from pages.common.display import literal, note
from pages.common.home import ASKING_PRICE, as_stored, start_home
from pages.common.views import section
from pages.common.widgets import widget_key


def search(form: Form) -> None:
    panel = section("Find a known home", "search", "known")
    if not panel.open:
        return

    def choose(home: KnownHome) -> None:
        asking = {ASKING_PRICE: home.asking} if home.asking else None
        start_home(f"Opened {home.name}", as_stored(form.market, home.facts), asking)
        st.session_state[widget_key("known")] = False

    with panel:
        if not form.identity:
            note("These sales have no addresses or identifiers to search.")
            return
        text = st.text_input(
            "Address or identifier", type="search", live=True, key=widget_key("search")
        )
        found = search_homes(form, text)
        results = st.container(gap=None)
        for place, home in enumerate(found):
            results.button(
                f"**{literal(home.name)}** :gray[{literal(home.story)}]",
                key=widget_key(f"found.{place}.{home.name}.{home.story}"),
                on_click=choose,
                args=[home],
                type="tertiary",
            )
        if not found:
            note("No home matches. Try fewer words, or describe the home on the form.")
        elif len(found) == MOST_FOUND:
            note("Type to find others.")
