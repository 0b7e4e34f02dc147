"""Page set-up and navigation."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from core.threads import no_algebra_threads
from pages.common.failures import explain
from pages.common.server.cookie import with_cookie
from pages.common.server.hosts import own_hosts_only

PAGES = {
    "Price": [
        ("estimate", "Estimate", "home"),
        ("price_a_list", "Price a list", "list_alt"),
    ],
    "Explore": [
        ("overview", "Overview", "dashboard"),
        ("price_drivers", "Price drivers", "insights"),
        ("map_and_trends", "Map and trends", "map"),
    ],
    "Models": [
        ("broker", "Broker: OLS vs WLS", "balance"),
        ("model_lab", "Model lab", "science"),
        ("accuracy", "Accuracy", "verified"),
    ],
    "Data": [("your_data", "Your data", "upload_file")],
}


def main() -> None:
    from pages.common.shell import show

    # A Material icon here would be fetched from Google.
    st.set_page_config(page_title="Homeworth", page_icon="🏠", layout="wide")
    folder = Path(__file__).resolve().parent / "pages"
    groups = {
        group: [
            st.Page(folder / f"{script}.py", title=title, icon=f":material/{icon}:")
            for script, title, icon in pages
        ]
        for group, pages in PAGES.items()
    }
    show(st.navigation(groups, expanded=True))


no_algebra_threads()
# With a plain script, a deep link to a cold server would skip this file.
app = st.App(
    main, middleware=[Middleware(own_hosts_only), Middleware(with_cookie)], on_script_error=explain
)
