"""Words that have an order: yes and no, and the scales that homes are graded on."""

import re
from collections.abc import Sequence

from .headers import fold, read_header
from .lexicon import word_set
from .vocabulary import GRADE_WORDS

YES_WORDS = word_set("yes y true t 1 x oui ja si sim tak да vrai wahr verdadero ✓")
NO_WORDS = word_set("no n false f 0 non nein nao nee nej nie нет faux falsch falso")
NONE_WORDS = word_set(
    "none nil aucun aucune sans kein keine ninguno ninguna nenhum nenhuma nessuno geen"
)

_ENERGY = r"energy|energie\w*|energetica|epc|dpe|ges|ber"
# Each scale: the words that its header must hold, if any, and its rungs from worst to best.
_SCALES = (
    (
        "",
        "unsound, dilapidated, salvage, ruin, pessimo, ruina, abbruchreif"
        " < very poor, vp, very low, very bad, tres mauvais, muy malo, sehr schlecht"
        " < poor, po, pr, bad, mauvais, malo, mau, ruim, schlecht, slecht, scarso, a renover"
        ", major rehab needed, needs major work"
        ", needs work, needs renovation, fixer, a reformar, da ristrutturare, do remontu"
        ", renovierungsbedurftig, sanierungsbedurftig, need of renovation"
        " < low, economy, basic, simple, simples, einfach, baixo, bajo, low cost, substandard"
        " < fair, fa, fr, mediocre, matig, passable"
        " < below average, below avg, average minus, avg-, average-"
        " < average, ta, av, avg, typical, normal, standard, medium, moyen, medio, regular, mittel"
        ", redelijk, satisfactory, durchschnittlich, abitabile, discreto"
        " < above average, above avg, average plus, avg+, average+"
        " < good, gd, bon, bon etat, bueno, buen estado, bom, boa, gut, goed, buono, dobry"
        ", gepflegt, well kept < better, good+"
        " < very good, vg, vgood, v good, high, tres bon, tres bon etat, muy bueno, muito bom"
        ", sehr gut, zeer goed, alto, gehoben, sophisticated, renovated, saniert, renove, reformado"
        ", modernisiert"
        " < excellent, ex, exc, excelente, otimo, ottimo, uitstekend, very high, neuwertig"
        ", like new, as new, mint < superior, premium, exceptional"
        " < luxury, luxe, luxus, lujo, luxo, lusso, new, neuf, nuevo, novo, nuovo, neu"
        ", erstbezug, obra nueva < mansion",
    ),
    (
        "",
        "unfurnished, non meuble, sin amueblar, unmobliert, nao mobiliado, not furnished"
        " < semi-furnished, semi furnished, semifurnished, partly furnished, part furnished"
        ", partially furnished, teilmobliert"
        " < furnished, fully furnished, meuble, amueblado, mobliert, mobiliado",
    ),
    (
        "",
        "unf, unfinished < rfn, rough finished, roughly finished, partly finished"
        ", partially finished, part finished < fin, finished, fully finished",
    ),
    ("", "unf < lwq < rec < blq < alq < glq"),
    ("", "sal < sev < maj2 < maj1 < mod < min2 < min1 < typ"),
    ("exposure", "no < mn, minimum, minimal < av, average < gd, good"),
    ("paved", "n, no < p, partial < y, yes"),
    ("utilities", "elo < nosewa < nosewr < allpub"),
    ("shape", "ir3 < ir2 < ir1 < reg"),
    ("slope", "sev, severe, steep < mod, moderate < gtl, gentle < flat, level"),
    (GRADE_WORDS, "c6 < c5 < c4 < c3 < c2 < c1"),
    (GRADE_WORDS, "q6 < q5 < q4 < q3 < q2 < q1"),
    (_ENERGY, "h < g < f < e < d < c < b < a, a1 < a+, a2 < a++, a3 < a+++, a4 < a++++"),
    (
        "grade|quality|rating|condition",
        " < ".join(letter + sign for letter in "fedcba" for sign in ("-", "", "+")) + " < aa < x",
    ),
)
_RANKS = [
    (needs, {word: n for n, rung in enumerate(rungs.split(" < ")) for word in rung.split(", ")})
    for needs, rungs in _SCALES
]


def _word(level: str) -> str:
    """`7 - Very_Good` is `very good`."""
    text = " ".join(fold(level).replace("_", " ").split())
    return re.sub(r"^\d+ ?[-.:=) ] ?(?=[a-z])| (quality|condition)$| / .*|, .*", "", text)


def ranks_on_scale(name: str, levels: Sequence[str]) -> dict[str, int]:
    """The rung of each level on the scale that holds the most of them; others are left out."""
    header, words = read_header(name), {level: _word(level) for level in levels}
    placed = [
        {level: ranks[word] for level, word in words.items() if word in ranks}
        for needs, ranks in _RANKS
        if not needs or header.has(needs)
    ]
    return max(placed, key=len)
