"""Why the home is worth what it is."""

from plotly.graph_objects import Figure

from core.charts.estimate import waterfall
from core.data.market import Facts
from core.models.valuer.model import Estimate, Valuer
from core.pricing.words import main_reasons, reasons_for, reasons_sentence
from pages.common.caching import cached_for_visitor
from pages.common.display import chart, lead, note


def show(valuer: Valuer, home: Facts, estimate: Estimate) -> None:
    currency = valuer.market.currency

    def drawn() -> tuple[str, Figure | None]:
        reasons = reasons_for(valuer, home, estimate)
        figure = waterfall(main_reasons(reasons), currency) if reasons.steps else None
        return reasons_sentence(reasons, currency), figure

    sentence, figure = cached_for_visitor("reasons", (valuer.market.digest, home, estimate), drawn)
    lead(sentence)
    if figure is None:
        return
    chart(figure)
    note(
        "Each bar is what one fact adds or takes away, against the typical home. "
        "A fact also carries the unknown ones that usually go with it."
    )
