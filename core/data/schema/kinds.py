"""The words with which files say what kind of row this is: unsold, let, not a home, not a sale.

Each pattern is looked for in a level in lower case, without accents, its words apart.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from ..columns import Column, Role
from ..text.cells import matches
from ..text.headers import read_header, spaced
from ..text.vocabulary import roles_named

_PLAINLY_UNSOLD = (
    r"active|pending|contingent|under (contract|offer|agreement)|expired|withdrawn|cancel"
    r"|terminated|coming soon|for.sale|off.market|on.market|\bhold\b|backup|unsold|not sold"
    r"|passed in|incomplete|ready.to.build|mls listing|\bstc\b|subject to contract|a vendre"
    r"|en vente|en venta|a venda|in vendita|te koop|zu verkaufen|aktiv|reserv|price change"
)
# These mean unsold only in a column that also has plainer words.
UNSOLD = (
    rf"{_PLAINLY_UNSOLD}|^(available|listed|new|delete)$"
    r"|^(a|p|x|w|u|e|t|act|actv|pnd|pend|exp|wdn|wth|can|ctg|auc|uc|bom|pcg|uag|ps|ac|ter|sus)$"
)
SOLD_PRIVATELY = r"^(sold|closed)\W+off.market"
_SOLD = r"sold|closed|settled|past sale|vendu|vendid|verkauft|verkocht|^(s|c|cs|sld|cls|clsd)$"
LEASE = (
    r"\blease[d]?\b|\brent(ed|al)?\b|for.rent|\bto let\b|^let\b|^(rnt|lsd)$|a louer|^location$"
    r"|alquiler|aluguel|arrend|affitto|\bmiete|te huur"
)
PLAIN_STATUS = f"(?i){_PLAINLY_UNSOLD}|{_SOLD}|{LEASE}"
ANY_STATUS = f"{PLAIN_STATUS}|{UNSOLD}"

NOT_A_HOME = (
    r"\b(land|lots?|plots?|vacant|acreage|unimproved|commercial|industrial|offices?|retail|stores?"
    r"|shops?|warehouses?|factory|factories|hotels?|motels?|parking|garages?|storage|business"
    r"|facilities|hospital|church|school|theatres?|agricultur\w*|timeshare|boat slip|rentals"
    r"|(lg|large) apartments?|apartment (buildings?|complex)|manufacturing"
    r"|non.?residential|utility|tax class \d - other|dependance|terrains?|bureaux?|commerce"
    r"|terrenos?|lote|solar|parcela|local|oficina|nave|garaje|trastero|comercial|sala|loja|galpao"
    r"|garagem|industria|instituicao|posto|templo|edificacao especial|negozio|ufficio|capannone"
    r"|box auto|(bau)?grundstuck|gewerbe\w*|buro|stellplatz|bouwgrond|kantoor|winkel|dzialka"
    r"|uzytkowy|tomt)\b|^(土地|車位)$|商業用|辦公|店面|工業用|工廠"
)
HOME_TYPES = (
    r"(?i)single.?family|multi.?family|condo|co.?op\b|town.?ho|apartment|duplex|\b(flat|house|villa)\b"
    r"|terraced|bungalow|maison|appartement|\bcasa\b|\bpiso\b|apartamento|wohnung|haus\b"
    r"|^(res|resid\w*|sfr|sfh|sfd)$"
)
# A home with something more is still a home.
HOME_WITH_MORE = (
    r"\b(house|home|family|dwellings?|villa|cottage|flat|apartment|bungalow|detached|maison|casa"
    r"|condo|townhouse|manufactured|mobile)\b.*(\b(with|w|and|on|over|above|plus|no|avec|con|com|mit)\b|[+&])"
    r"|zero lot|garage (apartment|home)|land lease|land (and|with|&) (building|house|improvement)"
)
NOT_ARMS_LENGTH = (
    r"\b(non|not).{0,4}arm|quit.?claim|\bgift\b|nominal|love.{1,5}affection|^(un|dis)qualified"
    r"|^invalid|not (a )?(valid|qualified|usable|open market)|non.?(market|usable)|^echange"
    r"|\bnot used\b|\bfam\W+sal|related part|intra.?family"
)
# Where an office gives most sales such a word, it vouches for no others but new homes.
VOUCHED = r"^[\d\W]*(arm.{0,2}s?.length|valid|qualified|good sale|usable)\b"
_USE_WORDS = r"(property|land) (use|class)"
NEW_HOME = r"\bnew\b|construction"
ORDINARY_TERMS = (
    r"^(normal|standard|ordinary|regular|typical|none|no|resale|vente|a|q|qualified|valid.*"
    r"|arm.?s.length.*|market.*|open market|conventional|wd|warranty deed|existing)$"
)


def says_valid(name: str) -> bool | None:
    """Whether a yes under this header marks a sale as arm's length, as not, or as neither."""
    header = read_header(name)
    if header.has("non|not|unqualified|disqualified|invalid"):
        return False
    return header.has("arms?|qualified|qualification|valid|validity|full market price") or None


def levels_with(values: pd.Series, pattern: str) -> np.ndarray:
    """Which rows of a category have a level that holds the pattern."""
    levels = pa.array([spaced(level) for level in values.cat.categories], pa.string())
    return np.append(matches(levels, pattern), False)[values.cat.codes]


def type_columns(columns: Sequence[Column]) -> list[Column]:
    """The property type, and any other column named like it."""
    named = (c for c in columns if c.role is Role.CATEGORY and not c.origin.headers)
    others = [
        c
        for c in named
        if Role.PROPERTY_TYPE in roles_named(c.name) or read_header(c.name).has(_USE_WORDS)
    ]
    return [c for c in columns if c.role is Role.PROPERTY_TYPE] + others


def is_no_home(kind: str) -> bool:
    words = pa.array([spaced(kind)])
    return bool(matches(words, NOT_A_HOME)[0] and not matches(words, HOME_WITH_MORE)[0])
