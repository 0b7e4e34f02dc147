"""What surrounds every page."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from core.errors import InputError
from pages.common import sidebar, state
from pages.common.cookie import remember_browser
from pages.common.display import literal


def show(page: StreamlitPage) -> None:
    # Always drawn, so that a message does not move the page's elements and reset them.
    banner = st.container()
    try:
        state.keep_in_step()
    except InputError as error:
        state.tell(f"Your changes are not being saved. {error}")
    with st.sidebar:
        sidebar.show(banner)
        remember_browser()
    with banner:
        for message in st.session_state.pop("warnings", ()):
            _warn(message)
    try:
        page.run()
    except InputError as error:
        _warn(str(error))


def _warn(message: str) -> None:
    st.warning(literal(message), icon=":material/error:")
