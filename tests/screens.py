"""Driving a page in Streamlit's AppTest, and reading what it shows."""

import json
import re
import threading

import app as shell

SECRET = "a" * 64
PAGES = [page for group in shell.PAGES.values() for page, *_ in group]

# Each page keeps its open tab under one of these, and passes over a tab that it doesn't have.
_TAB_SETTINGS = (
    *(f"{page}.view" for page in ("overview", "drivers", "map", "broker", "lab", "accuracy")),
    *("estimate.tab", "data.tab"),
)


def space(app):
    return app.session_state["workspace"]


def run(app, *opened, tab=None):
    """AppTest can't click on an expander or a tab, and forgets them after each run."""
    for name in opened:
        app.session_state[f"{space(app).id}.{name}"] = True
    if tab:
        space(app).settings.update(dict.fromkeys(_TAB_SETTINGS, tab))
    app.run()
    assert not app.exception
    assert not app.error
    return app


def choose(app, settings):
    space(app).settings.update(settings)
    return run(app)


def settled(app):
    """The page once its background jobs are over."""
    for thread in threading.enumerate():
        if thread.name == "jobs":
            thread.join()
    return run(app)


def each_tab(app, *opened):
    for label in [tab.label for tab in app.main.tabs] or [None]:
        run(app, *opened, tab=label)
        yield settled(app) if app.get("progress") else app


def labelled(widgets, start):
    return next(w for w in widgets if w.label.replace("\\", "").startswith(start))


def press(app, label, *opened):
    labelled(app.button, label).click()
    return run(app, *opened)


def markdown(app):
    """All that Streamlit will read as Markdown, with its escapes."""
    main = app.main
    kinds = (main.subheader, main.markdown, main.caption, main.info, main.warning, main.metric)
    texts = [element.value for kind in kinds for element in kind]
    return " ".join(texts + [table.value.to_csv() for table in main.table])


def text(app):
    return markdown(app).replace("\\", "")


def charts(app):
    return [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]


def amount(app, label=("Estimated price", "Typical price")):
    return float(re.sub(r"[^\d.]", "", labelled(app.metric, label).value))


def enter(app, label, value, *opened):
    labelled([*app.main.number_input, *app.main.selectbox], label).set_value(value)
    return run(app, *opened)
