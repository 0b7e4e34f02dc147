"""What surrounds every page."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from core.charts.theme import INK
from core.errors import InputError
from pages.common import notices, sidebar, state
from pages.common.failures import warn

# Less empty space above the page, no tab off the edge of a phone, and a menu short enough to
# leave the filters in view.
_STYLE = """<style>
@media (min-width: 641px) {[data-testid="stMainBlockContainer"] {padding-top: 4rem}}
@media (max-width: 640px) {[role="tablist"] {flex-wrap: wrap; row-gap: 0 !important}}
.st-key-banner, div:has(> .st-key-banner) {display: contents}
.st-key-banner > :first-child {display: none}
[data-testid="stSidebarHeader"] {margin-bottom: 0}
[data-testid="stSidebarNavItems"] {line-height: 1.5}
[data-testid="stSidebarNavLink"] {line-height: 1.75; margin-block: 0}
[data-testid="stNavSectionHeader"] {line-height: 1.5; margin-top: 0.25rem}
[data-testid="stSidebarNavSeparator"] {padding-top: 0.5rem}
[data-testid="stSidebarUserContent"] {padding-block: 0.75rem 0}
[data-testid="stSidebarUserContent"] [data-testid="stVerticalBlock"] {gap: 0.6rem}
</style>"""
# Charts take the theme's text colour. One whose width is not whole would be drawn twice.
_CHART_STYLE = f"""<style>
text[style*="{INK}"] {{fill: currentColor !important; fill-opacity: 0.8 !important}}
[data-testid="stFullScreenFrame"] {{width: round(down, 100%, 1px)}}
</style>"""
_GESTURES = f"<script>{Path(__file__).with_name('gestures.js').read_text()}</script>"


def show(page: StreamlitPage) -> None:
    st.html(_STYLE + _CHART_STYLE + notices.STYLE)
    # Always drawn, so that a message does not move the page's elements and reset them.
    banner = st.container(key="banner")
    banner.html(_GESTURES, unsafe_allow_javascript=True)
    state.keep_in_step()
    with notices.saving(banner, page.url_path):
        with st.sidebar:
            sidebar.show(banner, page.url_path == "your_data")
        try:
            page.run()
        except InputError as error:
            warn(str(error))
