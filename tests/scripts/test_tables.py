import pytest

from scripts.tables import CHECKOUT, TABLES, refreshed


@pytest.mark.parametrize("page", TABLES)
def test_the_manual_has_the_figures_of_the_shipped_circuits(page):
    assert (CHECKOUT / page).read_text(encoding="utf-8") == refreshed(page), "run `make tables`"
