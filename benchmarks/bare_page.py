"""The yardstick: a bare Streamlit page with one input, one figure and one Plotly chart."""

import plotly.graph_objects as go
import streamlit as st

size = st.number_input("Living area", value=1000)
st.metric("Price", size * 100)
st.plotly_chart(go.Figure(go.Bar(y=[size, 1000, 2000])))
