"""Which model, features and blend work best?"""

import streamlit as st

from core.models.lab.findings import verdict
from pages.common.display import lead
from pages.common.state import current_market
from pages.common.views import show_views
from pages.sections.model_lab import board, ensembles, preparation, results, tuning
from pages.sections.model_lab.runs import current_lab, follow_runs

VIEWS = {
    "Leaderboard": board.show,
    "Preparation": preparation.show,
    "Ensembles": ensembles.show,
    "Tuning": tuning.show,
    "Use a result": results.show,
}

st.title("Model lab", anchor=False)
lab = current_lab(current_market())
lead(verdict(lab.leaderboard, is_running=lab.queue.status() is not None))
follow_runs(lab)
show_views("lab.view", VIEWS, lab)
