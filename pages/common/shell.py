"""What surrounds every page."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from core.errors import InputError
from pages.common.display import literal


def show(page: StreamlitPage) -> None:
    try:
        page.run()
    except InputError as error:
        st.warning(literal(error), icon=":material/error:")
