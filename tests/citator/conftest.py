import pytest

from starpage.pipeline.services import Services
from tests.citator.fiction import HALE_TEXT, decide


@pytest.fixture
def services():
    services = Services.local()
    yield services
    services.law.close()
    services.work.close()


@pytest.fixture
def library(services):
    return services.library


@pytest.fixture
def hale(library):
    return decide(library, 1, "Hale v. Orrin Ferry Co.", HALE_TEXT, year=1990)
