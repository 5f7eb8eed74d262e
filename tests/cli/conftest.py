import pytest

from tests.example import LIBRARY, starpage


@pytest.fixture
def library():
    assert starpage("library", "import", LIBRARY, "--offline").status == 0
