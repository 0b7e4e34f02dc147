"""Was my file read correctly?"""

import streamlit as st

from core.errors import InputError
from pages.common.state import current_reading
from pages.common.views import show_views
from pages.sections.your_data import (
    check,
    columns,
    corrections,
    files,
    preview,
    proposal,
    saved,
    screening,
    upload,
)

VIEWS = {
    "Preview": preview.show,
    "Columns": columns.show,
    "Screening": screening.show,
    "Corrections": corrections.show,
    "Files and units": files.show,
    "Saved work": lambda _: saved.show(),
}

st.title("Your data", anchor=False)
understood, asked, checked = st.container(), st.container(), st.container()
upload.show()
with asked:
    proposal.settle()

try:
    reading = current_reading()
except InputError:
    saved.show()
    raise

with understood:
    preview.summary(reading)
with checked:
    check.show_if_needed(reading)

show_views("data.tab", VIEWS, reading)
