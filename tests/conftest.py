import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from starpage.pipeline.services import Services
from starpage.sources.library import Library
from starpage.sources.online.settings import OnlineSettings
from starpage.storage.home import law_store, work_store

settings.register_profile(
    "seeded", derandomize=True, database=None, max_examples=50, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# No test may reach a real service, even one that forgets to go offline.
os.environ.update(AWS_EC2_METADATA_DISABLED="true", HF_HUB_OFFLINE="1")
for field in OnlineSettings.model_fields:
    if field.endswith("_url"):
        os.environ[f"STARPAGE_{field.upper()}"] = "http://127.0.0.1:9/"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a data folder of its own, and none of the developer's keys."""
    monkeypatch.setenv("STARPAGE_HOME", str(tmp_path / "home"))
    for key in ("COURTLISTENER_API_TOKEN", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL"):
        monkeypatch.delenv(key, raising=False)
    return tmp_path / "home"


@pytest.fixture
def services():
    services = Services.local()
    with closing(services.law), closing(services.work):
        yield services


@pytest.fixture
def library():
    with closing(law_store()) as law:
        yield Library(law)


@pytest.fixture
def store():
    with closing(work_store()) as work:
        yield work
