"""What a visitor sees when something goes wrong."""

import streamlit as st

from core.errors import InputError
from pages.common.display import literal


def warn(message: str) -> None:
    st.warning(literal(message), icon=":material/error:")


def explain(error: Exception) -> bool:
    """In place of a traceback, from a page, a fragment or a callback. Streamlit logs the error."""
    if isinstance(error, InputError):
        warn(str(error))
    else:
        st.error(
            "Something went wrong here. Reload the page, or try another. "
            "The details are in the terminal that runs Homeworth.",
            icon=":material/error:",
        )
    return True
