"""What headers are called: RESO, the portals, assessors and land registries, in several languages.

Each pattern must match a header's whole phrase (see `Header.phrase`), in which abbreviations
are written out and units, currencies and words like "of" and "de" are gone. Of two columns that
could have one role, the one that matches an earlier pattern gets it.
"""

import re
from functools import lru_cache

from ..columns import Role
from .headers import read_header
from .lexicon import word_set
from .units import LARGE_UNITS

_SOLD = (
    "sales?|sold|sell|selling|close|closed|closing|settled|settlement|resale|transaction|purchase"
)
_DEAL = "vente|venta|venda|vendita|mutation|transacao|transaccion"
_DEAL += "|transakcji|transakcyjna|sprzedazy|compraventa|escritura|rogito"
_COUNT = "(?:(?:total|number|no|count|nombre|numero|anzahl|aantal|antal|liczba|qtd|n) )*"
_COUNTED = "(?: (?:total|number|no|count|above ground|above grade))*"
_SITE = "(?:(?:property|site|situs|physical|address) )?"
_SIZE = "(?: (?:area value|area|size|space|total))*"

NAMES: dict[Role, tuple[str, ...]] = {
    Role.PRICE: (
        rf"((final|actual|total|net|gross) )?({_SOLD}|transacted|trade|buy|deed)"
        r" (price|amount|value)( 1)?"
        r"|price (paid|sold|closed)|sold for|sp|(total )?consideration( amount)?|valeur fonciere"
        rf"|(prix|precio|preco|prezzo|valor|importe|cena) ({_DEAL})|kaufpreis|verkaufspreis"
        r"|koopsom|verkoopprijs|transactieprijs|slutpris|kopesumma|salgspris|kobesum|成交价|總價元"
        r"|取引価格( 総額)?|거래금액( 만원)?",
        r"((house|home|property|total|final) )?prices?( (s|r|m|l|doc))?|prix|preis|precio|preco"
        r"|prezzo|prijs|koopprijs|pris|amount|hinta|cena|pret|fiyat|harga|цена|价格|总价|価格",
        r"(last|latest|most recent) (sale|sold) (price|amount)|contract price|valor( avaliacao)?"
        r"|l per c price|(current|latest) price",
    ),
    Role.LIST_PRICE: (
        r"(current )?(list|listing|listed|asking|ask|offer|advertised) price|lp|asking"
        r"|angebotspreis|vraagprijs|utgangspris|prix (demande|affiche)|precio (lista|oferta)"
        r"|prezzo richiesto|cena ofertowa|prisantydning|udbudspris",
        r"original( list| listing| asking)? price|olp|current price",
    ),
    Role.SALE_DATE: (
        rf"({_SOLD}|deed|transfer|completion|coe) date( time)?|date ({_SOLD}|transfer)"
        rf"|(date|fecha|data) ({_DEAL})|(verkaufs|kauf|verkoop|transactie|sal[dj]|kop)s?datum"
        r"|close escrow( date)?|sold( on)?|closed( on)?|trade time"
        r"|交易年月日|取引時期|계약년월",
        r"(last|latest) (sale|sold) date|(document|instrument|recording|recorded|record) date"
        rf"|date (recorded|registered)|({_SOLD}) (period|quarter|time|month|year month)"
        r"|month (sold|sale)|datum (afmelding|ondertekening|transport)|sald|solgt",
        r"date|datum|fecha|data|dato|timestamp|month|period|quarter|year month|дата|日期"
        r"|contract status change date",
        r"(\w+ )*status (\w+ )*date|off market date|(settle|settlement|escrow)( \w+)?",
    ),
    Role.CONTRACT_DATE: (
        r"(purchase |under )?(contract|pending|agreement|acceptance|offer accepted) date"
        r"|date (contract|pending|agreed|compromis)|vertragsdatum",
    ),
    Role.CONCESSIONS: (
        r"(seller )?(concessions?|conc|credits?|contributions?|assist)( (amount|total|paid))?"
        r"|seller paid( closing)? costs",
        r"(\w+ )*concessions?( \w+)*|closing costs paid( by)? seller",
    ),
    Role.STATUS: (
        r"standard status",
        r"((mls|listing|sale|home|property|current) )?(status|stat)( (type|text|code))?|statut"
        r"|estado|stato|st?|lsc",
        r"(sale|listing) type",
    ),
    Role.DAYS_ON_MARKET: (
        r"(cumulative )?days (on|to|since)( \w+)+|[ac]?dom|time on (market|zillow)"
        r"|days( listed)?|market time"
        r"|l?mt|looptijd",
    ),
    Role.LIVING_AREA: (
        r"((total|ground|gross|above ground|net|finished) )*(living|livable|habitable|heated)"
        rf"{_SIZE}|gla|asf|sfla|tla|area (living|heated)|surface (habitable|reelle bati)"
        r"|wohnfl(ae?che)?|wfl|full sq"
        r"|woonoppervlakte?|boarea|boligareal|superficie (util|habitable|abitabile)"
        r"|area (util|privativa)|pow(ierzchnia)? uzytkowa|metros utiles"
        r"|建物移轉總面積|延床面積|専有面積|전용면적",
        r"(total |above grade |gross |estimated )*"
        r"(finished|floor|interior|internal|building|built( up)?"
        rf"|carpet|house|home|usable|gross|super){_SIZE}|(area|superficie) (construida|commerciale)"
        r"|(area|size) (building|total)|gba|(metros )?construidos?|общая площадь|建筑面积",
        r"(total |property |unit )?(area|size)|total|surface|superficie|flae?che|groe?sse"
        r"|oppervlakte?|powierzchnia|metraz|square|metros( cuadrados)?|площадь|面积",
    ),
    Role.LOT_AREA: (
        rf"(total )?(lot|land|plot){_SIZE}|(site|parcel) (area|size)"
        r"|(area|size) (lot|land|plot)|deeded"
        r"|(surface|superficie|area) (terrain|terreno|parcela|lote)|terrain|terreno"
        r"|grundstue?cks?(flae?che|groe?sse)?|perceel(oppervlakte?)?|tomtarea|grundareal"
        r"|土地(移轉總)?面積|대지(권)?면적",
    ),
    Role.FRONTAGE: (r"((lot|street|road) )?(frontage|front)( (feet|ft|length|m))?|lot width",),
    Role.BEDROOMS: (
        rf"{_COUNT}(bedrooms( rooms?| 2)?|bhk|chambres?|schlafzimmer|dormitorios?|habitaciones"
        rf"|habs?|dorms?|recamaras|quartos?|camere( letto)?|slaapkamers|sovrum"
        rf"|sypialni\w*|建物現況格局 房){_COUNTED}",
    ),
    Role.BATHS: (
        rf"{_COUNT}((full|f) bathrooms|bathrooms full|fb){_COUNTED}",
        rf"{_COUNT}(bathrooms( rooms?)?|salles? bains?|washrooms|wr|badezimmer|bae?der|banos?"
        rf"|banheiros?|casas banho|bagni|badkamers|badrum|lazien\w+|建物現況格局 衛){_COUNTED}",
    ),
    Role.HALF_BATHS: (
        rf"{_COUNT}((half|h|partial|1 per 2) bathrooms|bathrooms (half|partial|1 per 2)|hb"
        rf"|powder rooms?){_COUNTED}",
    ),
    Role.YEAR_BUILT: (
        r"(actual |original )?(year (built|build|construction|completed)|built( year)?|ayb"
        r"|(build|building|construction|completion) year|construction time)"
        r"|baujahr|bouwjaar|byggn?(ads)?ar|byggear"
        r"|(annee|ano|anno) (construction|construcao|construccion|costruzione)|rok budowy"
        r"|建築完成年月|建築年|건축년도",
    ),
    Role.PROPERTY_TYPE: (
        r"property sub ?type|building class category|type (local|bien|logement)|objekt(art|typ)"
        r"|tipo (imovel|inmueble|vivienda|propiedad|immobile)|tipologia|soort woning|woningtype"
        r"|(haus|wohnungs|immobilien|bostads|bolig)type?|soort woonhuis"
        r"|rodzaj nieruchomosci|建物型態|種類|건물용도",
        r"(property|home|house|housing|building|dwelling|flat|unit|structure|residential) type"
        r"|type (property|home|house|dwelling)|property (category|class)( description)?",
        r"(land |property )?use( (code|type|description))*|tipo (ocupa\w*|uso|construcao)"
        r"|type|typ|tipo|sub type|category|primary purpose|交易標的|主要用途",
    ),
    Role.NEIGHBOURHOOD: (
        r"(assessment )?neighbourhood( (name|code|description|id|number|1))?"
        r"|quartier|bairro|barrio|quartiere"
        r"|stadtteil|ortsteil|wijk|buurt|dzielnica|colonia|район|鄉鎮市區|地区名|법정동명?|시군구",
        r"(subdivision|sub div|suburb|community|submarket|sub area|mls area( major)?"
        r"|market area)( name)?"
        rf"|subdivision per \w+|location|{_SITE}locality|area( name| text)?"
        r"|s per a|localidad|freguesia|zona|bezirk|omrade",
        rf"{_SITE}(district|town|city|village|municipality|township|ward|borough)"
        r"( (name|code|per city))?|miejscowosc"
        r"|commune|nom commune|ville|arrondissement|stadt|ort|gemeinde|ciudad|municipio|distrito"
        r"|cidade|comune|citta|plaats|gemeente|kommune?|miasto|город",
        r"county|region",
    ),
    Role.POSTCODE: (
        rf"{_SITE}(zip|post ?code|postal)( or postal)?( code)?( 5)?"
        r"|code postal|codigo postal|plz|postleitzahl|cep|cap|c ?p|eircode|routing key"
        r"|postnummer|kod pocztowy",
    ),
    Role.LATITUDE: (r"(\w+ )*(latitude|latitud|latitudine|breitengrad)( \w+)?|纬度", "(point )?y"),
    Role.LONGITUDE: (
        r"(\w+ )*(longitude|longitud|longitudine|lae?ngengrad)( \w+)?|经度",
        "(point )?x",
    ),
    Role.ADDRESS: (
        r"((unparsed|full|property|site|situs|physical|street|formatted) )*address"
        r"( (line )?1| full)?|address street address|full street line|situs|property location"
        r"|adresse?|adres|direccion|endereco|morada|indirizzo|anschrift|адрес|地址|土地位置建物門牌",
    ),
    Role.SALE_TERMS: (
        r"(sales?|sold|sell) (condition|type|terms|method|code|validity|qualifi\w+|reason)s?"
        r"|sale (description|instrument)|slc|rynek"
        r"|(terms|conditions?|type|method|validity) sale|special( listing| sale)? conditions?"
        r"|(transaction|ppd|deed|transfer|instrument) (category|type)( type)?|nature mutation"
        r"|terms|method|(is )?new (build|construction|home)|old (per )?new"
        r"|(is )?(foreclosure|foreclosed|reo|bank owned|short sale|distress\w*( \w+)?)|neubau"
        r"|((is|non|not) )*(arms?( s)? length|(un|dis)?qualified|(in)?valid)( \w+)?|validity"
        r"|qualification( code)?|(not )?full market price|non use code",
    ),
}

_ABOUT = r"source|method|flag|confidence|known|verified|status|id|key|url|count|rank|percent|%"
_A_PART = (
    r"basement|garage|attic|porch|deck|patio|pool|carport|balcony|terrace|shed|guest|addition"
    r"|upper|lower|below|first|second|third|level|master|primary|kitchen|dining|family"
)
_LAND = "lot|land|plot|site|parcel|terrain|terreno"
VALIDITY_WORDS = r"validity|qualification|qualified|verification|usability|arms? length"
_SQUARE = r"sq\w*|sf|square|m2|ft2|area|size|surface|superficie|\w*flae?che|\w*areal?"
# Where no header is a key role's name: words that nearly name the role, words that only suggest
# it, and words that rule it out.
HINTS = {
    Role.LIVING_AREA: (
        rf"(living|heated|finished|floor|fl|total|building|house|home"
        rf"|residential|above)( \w+)* ({_SQUARE})"
        rf"|({_SQUARE})( \w+)* (living|heated|finished|total|building|above)|gla|sfla",
        rf"living|heated|{_SQUARE}",
        rf"{_ABOUT}|{_A_PART}|lot|land|acres?|site|plot|parcel|unfinished|per|price|value|tax|fee"
        r"|code|range|room|common|commercial|year|age|distance|units|assess\w*|rent|sp|lp|income"
        r"|population|mls|market|school|[$€£]",
    ),
    Role.LOT_AREA: (
        rf"acres?|acreage|({_LAND})( \w+)* ({_SQUARE})|({_SQUARE})( \w+)* ({_LAND})",
        "lot|land",
        rf"{_ABOUT}|per|price|value|front\w*|depth|width|dimensions?|code|type|use|assess\w*|number"
        r"|no|tax|appraised|market|lease|fee|block|[$€£]",
    ),
    Role.BEDROOMS: (
        "bedrooms",
        "",
        rf"{_ABOUT}|main|{_A_PART}|{_SQUARE}|possible|per|length|width|bathrooms|plus|additional",
    ),
    Role.BATHS: (
        "bathrooms",
        "",
        rf"{_ABOUT}|main|{_A_PART}|half|partial|quarter|three|3|1|quality|style|fixtures|per"
        r"|bedrooms",
    ),
    Role.HALF_BATHS: (
        r"(half|partial)( \w+)* bathrooms|bathrooms( \w+)* (half|partial)",
        "",
        _A_PART,
    ),
    Role.YEAR_BUILT: (
        "built|constructed",
        r"construction|eff\w* year|eyb",
        rf"{_ABOUT}|{_A_PART}|{_SOLD}|renov\w*|remodel\w*|tax|assess\w*|roll|lease|roof|^year$"
        r"|updated?",
    ),
    Role.SALE_DATE: (
        rf"{_SOLD}|{_DEAL}|deed|transfer|conveyance",
        r"recorded|recording|escrow",
        r"list\w*|market|built|build|construction|previous|prior|modifi\w+|mod|updated?|created"
        r"|availab\w+|expir\w+|lease|entry|posted|published|scraped?|crawl\w*|assess\w*|tax|first"
        r"|inspection|open|renovated|remodelled|possession|permit|\w*change\w*|estimated|projected",
    ),
    Role.NEIGHBOURHOOD: (
        r"neighbourhood|subdivision|subd|subdiv|suburb",
        r"community|town|city|municipality|locality|district|area|borough",
        r"school|fire|water|sewer|features|amenities|fee|pool|distance|limits|per|value|state"
        rf"|{_LAND}|living|floor|finished|building|basement|garage|porch|deck|sq\w*|sf|m2|type"
        r"|units?|total",
    ),
    Role.PROPERTY_TYPE: (
        r"(property|home|house|dwelling|building|land|residential)( \w+)* (type|class|use)",
        "",
        rf"{_A_PART}|roof|heat\w*|wall|tax",
    ),
    Role.POSTCODE: ("zip|postal|postcode|zipcode", "", r"4|plus|ext\w*|median|average"),
    Role.SALE_TERMS: (VALIDITY_WORDS, "", "date|year"),
}
# The dates that come before a sale.
BEFORE_THE_SALE = r"list|listing|listed|on market|contract|pending|agreement|offer"

# Words that make a column a fact about a home, fit for a form, a grid or a client's report.
FACT_WORDS = (
    rf"{_A_PART}|bedrooms|bathrooms|rooms?|storeys|story|floors?|fireplaces?|parking|cars?|spaces"
    r"|quality|condition|grade|style|design|view|views|waterfront|water ?front|lake|beach|frontage"
    r"|heat|heating|cooling|air|roof\w*|foundation|exterior|walls?|construction|flooring|fence"
    r"|renovated|remodelled|renovation|built|age|effective|furnish\w*|elevator|lift|garden|yard"
    r"|tenure|freehold|estate type|lease|hoa|association|school\w*|zoning|sewer|utilities|solar"
    r"|energy|epc|living|lot|land|driveway|spa|amenities|appliances|neighbourhood|subdivision"
    r"|electric\w*|paved|above|(building|dwelling|sub) class|architecture|flood\w*|ac|water"
    r"|city|town|district|street|distance|type|fees?|prkng"
    r"|locker|ensuite|exposure"
    r"|stor\w+ range|units"
    r"|樓層數|總樓層數|移轉層次|電梯|pieces|zimmer|etage|balkon|balcon|ascenseur|aufzug|zustand|etat"
    r"|vagas?|andar|planta|rum"
    r"|ascensor|pietro|pokoi|kamers|piscine|piscina|garagem|garaje|keller|jardin|garten"
)
# With any of these, it describes the record and not the home.
RECORD_WORDS = r"source|confidence|known|verified|imputed|missing|flag|id|key|url|photos?"

# Kinds of identifier. A parcel names a home; the others name a listing or a deed.
PARCEL, LISTING, DEED, UNIT, PLAIN_ID = "parcel", "listing", "deed", "unit", "id"
_ID = "(id|number|no|key|code|ref|reference|identifier)"
IDENTIFIERS = {
    PARCEL: rf"(tax |assessors? )?(parcel|property|account|folio|home|house|roll|title) {_ID}+"
    rf"|{_ID} (parcelle|parcel)|parcel|folio|apn|pid|pinx?|taxkey|parid|pin (10|14)|bbl|ssl"
    r"|uprn|zpid"
    r"|tax id|referencia catastral|matricula|inscricao( imobiliaria)?",
    LISTING: rf"(listing|list|mls|ml|ad)( listing)? {_ID}( numeric)?|mls",
    DEED: rf"(deed|document|doc|instrument|transaction|sale|transfer|recording|unique) {_ID}"
    rf"|{_ID} (mutation|transaction)|transaction unique identifier|book (and |per )?page|deed"
    r"|reference document|legal reference",
    UNIT: r"\d+ (er|eme) lot|lot \d numero|identifiant local",
    PLAIN_ID: rf"{_ID}|index|row|order|unnamed \d+|uuid|guid|object ?id|s no|sl no"
    r"|(\w+ )+(id|key|uuid|identifier)|(id|identifiant) .+|.*(ref|reference)( number| no)?"
    r"|(record|serial|row|lot|block|unit|case|file) (number|no)|no (plan|volume|disposition)"
    r"|(prefixe )?section|code voie|(deed |or )?(book|page)( 1)?|block|major|minor",
}

# The pieces of an address, in the order that they are joined.
ADDRESS_PARTS = {
    "flat": r"saon",
    "number": rf"paon|{_SITE}(street|house|st|building) (number|no)( numeric)?|numero|no voie"
    r"|adresse numero|hausnummer|hausnr|huisnummer|civico",
    "suffix": r"b per t per q|adresse suffixe|toevoeging|street dir(ection)?( prefix)?",
    "kind": r"type voie",
    "street": rf"{_SITE}(street|road)( name)?|st name|voie|adresse nom voie|rue|logradouro|rua"
    r"|calle|via|strasse|straat|ulica",
    "ending": r"(street|st) (suffix|type|designation)",
    "unit": r"(unit|apartment|suite|flat)( (number|no))?|complemento|address (line )?2",
}

SALE_YEAR = rf"year ({_SOLD})|({_SOLD}) year( 1)?|(annee|ano|anno) ({_DEAL})|verkaufsjahr"
SALE_MONTH = rf"month ({_SOLD})|({_SOLD}) month( 1)?|(mois|mes|mese) ({_DEAL})|verkaufsmonat"
SALE_DAY = rf"day ({_SOLD})|({_SOLD}) day"
BARE_YEAR, BARE_MONTH, BARE_DAY = "year|annee|ano|anno|jahr", "month|mois|mes|mese|monat", "day"

# The rest match any whole words of a header.
PRICE_WORDS = "prices?|prix|\\w*preis|precio|preco|prezzo|\\w*prijs|\\w*pris|cena|цена"
HOME_VALUE_WORDS = f"{PRICE_WORDS}|(house|home|property) value|valor|valeur|valore|medv"
VALUE_WORDS = f"{HOME_VALUE_WORDS}|value|wert|worth|amount|cost|target"
ASSESSED_WORDS = (
    r"assessed|assessment|appraised|appraisal|taxable|rateable|cadastral|catastral|venal|woz|av|jv"
    r"|(tax|land|improvements?|building|just|market|total) value|fairmarket\w*"
)
AREA_WORDS = r"area|size|surface|superficie|\w*flae?che|\w*oppervlakte?"
NOT_AN_AREA = r"income|population|age|rooms|bedrooms|household|family|crime|score|rating"
LIST_WORDS = r"features|amenities|appliances|materials|flooring|utilities|extras|equipements"
YEAR_WORDS = r"year|built|renovated|remodelled|renovation|eyb|date|annee|ano|anno|\w*jahr|\w*jaar"
DATE_WORDS = r"date|timestamp|\w*datum|fecha|data"
GRADE_WORDS = (
    r"quality|condition|grade|rating|score|view|finish|cdu|\w*qualitat|\w*zustand|ausstattung"
    r"|etat|qualite|estado|calidad|conservacao|padrao|acabamento|stato|onderhoud|standard"
)
CODE_WORDS = (
    r"code|class|subclass|type|category|style|zone|zoning|district|borough|ward|region|county"
    r"|tract|precinct|township|cluster|sector|model|codigo|tipo|typ|material|foundation|uf"
    r"|(heat|heating|fuel|struct|roof|\w*wall|use)$"
)
COUNT_WORDS = r"number|count|total|spaces|cars|rooms|units|storeys|floors?|\w+s"
PEOPLE = (
    r"agents?|broker\w*|realtor|owners?|sellers?|buyers?|grantors?|grantees?|purchasers?"
    r"|occupant|own (name|address|city|state|zip)"
    r"|vendors?|taxpayer|mail|mailing|contact|lender|notary|member|office|agency|^source$"
    r"|makler|maklare|makelaar|kaufer|verkaufer|vendeur|acheteur"
)
MODIFIED = (
    r"modification timestamp|(last )?(modified|updated)( date| at| on)?|date (modified|updated)"
)

# Things that a home may lack, and the words that name each.
THINGS = {
    "garage": r"garages?|garagem|garaje",
    "basement": r"basement|cellar|keller|sous sol|sotano",
    "pool": r"pool|piscine|piscina|zwembad",
    "fireplace": r"fireplaces?|cheminee|kamin|chimenea|lareira",
    "fence": r"fence|fencing",
    "alley": r"alley",
    "veneer": r"(masonry )?veneer",
    "carport": r"carport",
    "balcony": r"balcony|balconies|balcon|balkon|varanda",
    "attic": r"attic",
    "extra feature": r"(miscellaneous|extra) (feature|value)",
}
# A thing that is known only by its year: a home with no such year has never had one.
RENOVATION = "renovation"
RENOVATED_WORDS = r"renov\w+|remodel\w*|modernis\w+|sanierung\w*|reforma"
# With only these words beside the thing's name, a column speaks for the whole of it.
WHOLE_THING = word_set(
    "total area size count number no spaces space cars car has is with private type quality "
    "condition finish access swimming features style capacity"
)

# What to call the column that has a role, where its header is not in words.
ROLE_LABELS = {
    Role.PRICE: "Sale price",
    Role.SALE_DATE: "Sale date",
    Role.LIST_PRICE: "Asking price",
    Role.STATUS: "Status",
    Role.DAYS_ON_MARKET: "Days on market",
    Role.LIVING_AREA: "Living area",
    Role.LOT_AREA: "Lot area",
    Role.BEDROOMS: "Bedrooms",
    Role.HALF_BATHS: "Half bathrooms",
    Role.BATHS: "Bathrooms",
    Role.YEAR_BUILT: "Year built",
    Role.POSTCODE: "Postcode",
    Role.LATITUDE: "Latitude",
    Role.LONGITUDE: "Longitude",
    Role.ADDRESS: "Address",
}


def is_named(name: str, pattern: str) -> bool:
    """Whether the header's whole phrase matches."""
    return re.fullmatch(pattern, read_header(name).phrase) is not None


def kind_named(name: str, kinds: dict[str, str]) -> str | None:
    return next((kind for kind, pattern in kinds.items() if is_named(name, pattern)), None)


@lru_cache(maxsize=4096)
def roles_named(name: str) -> dict[Role, int]:
    """The roles that a header could name, each with its rank: 0 is the surest."""
    header = read_header(name)
    if not header.phrase:
        # A unit alone, such as "SqFt" or "Acres".
        is_land = header.unit in LARGE_UNITS
        return {Role.LOT_AREA if is_land else Role.LIVING_AREA: 1} if header.unit else {}
    if header.currency and is_named(name, _SOLD):
        return {Role.PRICE: 0}
    if header.currency and is_named(name, "list|asking"):
        return {Role.LIST_PRICE: 0}
    ranks = {
        role: next((rank for rank, each in enumerate(patterns) if is_named(name, each)), None)
        for role, patterns in NAMES.items()
    }
    return {role: rank for role, rank in ranks.items() if rank is not None}
