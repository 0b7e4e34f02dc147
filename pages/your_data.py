"""Was my file read correctly?"""

import streamlit as st

from core.errors import InputError
from pages.common import (
    data_columns,
    data_files,
    data_preview,
    data_proposal,
    data_saved,
    data_screening,
    data_upload,
)
from pages.common.state import current_reading
from pages.common.views import show_views

VIEWS = {
    "Preview": data_preview.show,
    "Columns": data_columns.show,
    "Screening": data_screening.show,
    "Files and units": data_files.show,
    "Saved work": lambda _: data_saved.show(),
}

st.title("Your data", anchor=False)
understood = st.container()
data_upload.show()
with st.container():
    data_proposal.settle()

try:
    reading = current_reading()
except InputError:
    data_saved.show()
    raise

with understood:
    data_preview.summary(reading)

show_views("data.tab", VIEWS, reading)
