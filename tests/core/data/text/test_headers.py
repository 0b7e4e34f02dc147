import random

import pytest

from core.data.columns import Column, Role
from core.data.text.headers import label_of, read_header
from core.data.text.vocabulary import roles_named

KNOWN = {
    Role.PRICE: "ClosePrice; price_paid; Sold $; Valeur foncière; Kaufpreis (€); SALE_PRC",
    Role.LIST_PRICE: "ListPrice; Asking price; Vraagprijs",
    Role.SALE_DATE: "CloseDate; dateSold; Date of Sale (dd/mm/yyyy); data_transacao",
    Role.CONTRACT_DATE: "PurchaseContractDate",
    Role.CONCESSIONS: "ConcessionsAmount; Seller concessions",
    Role.LIVING_AREA: "GrLivArea; sqft_living; SQUARE FEET; Wohnfläche in m²; Area [m²]",
    Role.LOT_AREA: "LotSizeAcres; Lot, acres; acre_lot; Surface terrain; Grundstücksfläche",
    Role.BEDROOMS: "BedroomsTotal; # Beds; No. of Bedrooms; Nb chambres; char_beds",
    Role.BATHS: "BathroomsFull; Baños; Salles de bain",
    Role.HALF_BATHS: "HalfBath; 1/2 Baths",
    Role.YEAR_BUILT: "YrBlt; Baujahr; Année de construction",
    Role.POSTCODE: "ZIP OR POSTAL CODE; address/zipcode; PLZ",
    Role.LATITUDE: "lat; X5 latitude",
}
HEADERS = [(name, role) for role, names in KNOWN.items() for name in names.split("; ")]


@pytest.mark.parametrize(("name", "role"), HEADERS)
def test_known_headers(name, role):
    assert role in roles_named(name)


@pytest.mark.parametrize("name", ["Land value", "Price per sq ft", "BsmtFullBath", "List date"])
def test_look_alikes_name_no_role(name):
    assert roles_named(name) == {}


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("KitchenQual", "Kitchen quality"),
        ("KITCHENQUAL", "Kitchen quality"),
        ("hotwaterheating", "Hot water heating"),
        ("TotalBsmtSF", "Total basement area"),
        ("PoolPrivateYN", "Private pool"),
        ("TAX CLASS", "Tax class"),
        ("Price ($) vs tax ($)", "Price ($) vs tax ($)"),
        ("Distance to CBD", "Distance to CBD"),
    ],
)
def test_labels(name, label):
    assert label_of(name) == label


def test_a_title_gives_the_unit_once():
    assert Column("a", Role.AREA, "Area [m²]", "m²").title == "Area [m²]"
    assert Column("a", Role.AREA, "Deck", "m²").title == "Deck (m²)"


def test_case_and_spacing_change_no_role():
    rng = random.Random(3)
    for name, role in HEADERS * 5:
        cased = rng.choice([str.upper, str.lower, str])(name)
        assert role in roles_named(f" {cased.replace(' ', rng.choice(['_', '  ', '-']))} "), cased


def test_any_header_has_a_label():
    rng = random.Random(4)
    pieces = [*"aZ9 _./#$%²éß漢\n()[]\\", "Price", "sqft", "yn", "Lot", "per", "x" * 300]
    for _ in range(2_000):
        name = "".join(rng.choices(pieces, k=rng.randint(1, 8))).strip() or "x"
        assert label_of(name).strip()
        assert read_header(name).key == read_header(f" {name} ").key
        assert set(roles_named(name)) <= set(Role)
