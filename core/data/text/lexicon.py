"""The words that headers are made of."""


def word_list(text: str) -> list[str]:
    return text.split()


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ABBREVIATIONS = {
    short: word
    for word, shorts in {
        "above": "abv",
        "actual": "act",
        "address": "addr",
        "amount": "amt",
        "apartment": "apt",
        "approximate": "approx apx",
        "assessed": "assd asd",
        "assessment": "asmt assmt asmnt",
        "average": "avg",
        "basement": "bsmt bsmnt",
        "bathrooms": "ba bas bath baths bathroom bth bths bathrm bathrms",
        "bedrooms": "bd bds br brs bed beds bedroom bdrm bdrms bedrm bedrms",
        "building": "bldg bld",
        "built": "blt",
        "code": "cd",
        "condition": "cond cnd cndtn",
        "configuration": "config",
        "construction": "const constr",
        "count": "cnt",
        "date": "dt",
        "description": "desc descr",
        "distance": "dist",
        "estimated": "est",
        "exterior": "ext exter",
        "finished": "fin",
        "first": "1st",
        "floor": "flr",
        "full bathrooms": "fbath fbaths",
        "garage": "gar grg",
        "ground": "gr grd",
        "half": "hf",
        "half bathrooms": "hbath hbaths",
        "land": "lnd",
        "latitude": "lat lattitude",
        "living": "liv lvg live",
        "longitude": "lon lng long longtitude",
        "masonry": "mas",
        "material": "matl",
        "miscellaneous": "misc",
        "month": "mo",
        "neighbourhood": "neighborhood neighborhoods neigh nbhd nbrhd nghbrhd",
        "number": "num numb nbr nr nb",
        "original": "orig",
        "preferred": "pref",
        "physical": "phy",
        "previous": "prev",
        "price": "pr prc",
        "property": "prop",
        "quality": "qual qu qc qlty",
        "remodelled": "remod remodeled rmdl",
        "renovated": "reno",
        "rooms": "rms",
        "sale date": "sdate",
        "sale month": "smonth",
        "sale price": "sprice",
        "sale year": "syear",
        "season": "ssn",
        "second": "2nd",
        "size": "sz",
        "spaces": "spcs",
        "storeys": "stories",
        "street": "str",
        "subdivision": "subd subdiv",
        "total": "tot ttl",
        "unfinished": "unf",
        "value": "val",
        "veneer": "vnr",
        "year": "yr",
    }.items()
    for short in shorts.split()
}

# Headers typed without breaks, such as SALEPRICE, are split into these.
WORDS = frozenset(ABBREVIATIONS) | frozenset(ABBREVIATIONS.values())
WORDS |= word_set(
    "acre acres add age agent agreement air alley annual appraised area arms asking "
    "association attached balcony block book buyer car cars category central city class close "
    "closed closing code commission concessions conditioning contour contract cooling county "
    "cumulative current day days deck deed district document drive dwelling email enclosed "
    "energy estimate exposure feature features fee feet fence finish fireplace fireplaces "
    "flat floors foot footage front frontage ft full furnishing grade gross guest half has "
    "heated heating hoa home hot house id improvement instrument integer interior key kitchen "
    "land last latest legal length level list listing loan location lot low main market median mls "
    "modification mortgage ms name new no of office on open overall owner page paid parcel "
    "parking paved pending per phone pool porch post postal previous price prior private "
    "public purchase rate ratio record remarks road roof room sale sales school score screen "
    "seller selling sf shape site situs size slope sold spaces sq sqft sqm square standard "
    "state status street style sub subdivision tax taxes terms time timestamp to town "
    "transaction transfer type unit units unparsed url use view water waterfront wood yn zip "
    "zone zoning"
)

# Words that people shorten in their own way, by dropping letters from the middle: Basemt, Prkng.
SHORTENED = word_list(
    "basement garage building finished unfinished living "
    "neighbourhood subdivision property condition quality construction parking fireplace "
    "original assessed appraised district"
)

# Kept in capitals in a label.
INITIALS = word_set(
    "id mls hoa url apn pid dom ms cbd mrt epc dpe gla uprn paon saon uri ml usd eur gbp"
)

# What a header's words become in a label, where they would read badly in their own order.
REWORDINGS = {
    r"\b(bed|bath)rooms(?= (quality|condition|count|type))": r"\1room",
    r"\bfinished(?= type)": "finish",
    r" (\d+) area$": r" area \1",
    r"^above (ground )?area$": "area above ground",
    r"^(number|n) (?=\w+s$)": "number of ",
    r"^pool private$": "private pool",
    r"^kitchen above": "kitchens above",
    r"^(\w+) (first|second)$": r"\2 \1",
    r"^MS sub class$": "dwelling class",
    r"^MS (?=zoning)| add$|(?<=subdivision) name$": "",
}
