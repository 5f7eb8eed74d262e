import pytest

from starpage.storage.home import work_store


@pytest.fixture
def store():
    opened = work_store()
    yield opened
    opened.close()
