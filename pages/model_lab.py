"""Which model, features and blend work best?"""

import streamlit as st

from core.analysis.lab_findings import verdict
from pages.common import lab_board, lab_ensembles, lab_preparation, lab_results, lab_tuning
from pages.common.display import lead
from pages.common.lab_runs import current_lab, follow_runs
from pages.common.state import current_market
from pages.common.views import show_views

VIEWS = {
    "Leaderboard": lab_board.show,
    "Preparation": lab_preparation.show,
    "Ensembles": lab_ensembles.show,
    "Tuning": lab_tuning.show,
    "Use a result": lab_results.show,
}

st.title("Model lab", anchor=False)
lab = current_lab(current_market())
lead(verdict(lab.leaderboard, is_running=lab.queue.status() is not None))
follow_runs(lab)
show_views("lab.view", VIEWS, lab)
