import pytest

from starpage.pipeline.services import Services


@pytest.fixture
def services():
    services = Services.local()
    yield services
    services.law.close()
    services.work.close()
