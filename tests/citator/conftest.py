import pytest

from tests.citator.fiction import HALE_TEXT, decide


@pytest.fixture
def library(services):
    return services.library


@pytest.fixture
def hale(library):
    return decide(library, 1, "Hale v. Orrin Ferry Co.", HALE_TEXT, year=1990)
