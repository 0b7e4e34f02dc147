"""The secret that tells one browser from another. No page address ever carries it."""

import re
import secrets

import streamlit as st

_NAME = "homeworth"
# Browsers keep a cookie for 400 days at most. Each visit starts them again.
_ATTRIBUTES = f"Path=/; Max-Age={400 * 24 * 3600}; SameSite=Lax"


def browser_secret() -> str:
    if "secret" not in st.session_state:
        st.session_state["secret"] = _sound_or_new(st.context.cookies.get(_NAME))
    return str(st.session_state["secret"])


def remember_browser() -> None:
    script = f'<script>document.cookie = "{_NAME}={browser_secret()}; {_ATTRIBUTES}"</script>'
    st.html(script, unsafe_allow_javascript=True)


def _sound_or_new(held: str | None) -> str:
    return (
        held
        if isinstance(held, str) and re.fullmatch("[0-9a-f]{64}", held)
        else secrets.token_hex(32)
    )
