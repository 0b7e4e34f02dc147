"""The Broker slider's yardstick: a bare page with the same charts of Ames, ready made."""

import plotly.graph_objects as go
import streamlit as st

from core.broker.approaches import STRENGTHS, Fit, every_strength
from core.broker.scores import Comparison
from core.broker.study import Specification, Study
from core.charts.broker.bands import draw_panels
from core.data.reading import read_sales


@st.cache_resource
def charts() -> dict[float, go.Figure]:
    study = Study(read_sales("ames"), Specification())
    tested = study.test(every_strength(Fit("wls_costly")))
    panels = draw_panels(Comparison(study, Fit("ols"), tested))[0]
    return {fit.strength: panels[fit].against_actual for fit in tested}


st.set_page_config(layout="wide")
strength = st.slider("Strength of the weights", 0.0, STRENGTHS[-1], 1.0, STRENGTHS[1])
for side, (column, shown) in enumerate(zip(st.columns(2), (0, strength), strict=True)):
    column.plotly_chart(charts()[shown], theme=None, key=str(side))
