import pytest

from starpage.judge.gateway import Gateway
from tests.judge.claude import ScriptedClaude
from tests.judge.fiction import Readers


@pytest.fixture
def claude(monkeypatch):
    with ScriptedClaude(Readers()) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def gateway(claude, store):
    with Gateway("claude", store, "local", "matters/local/checks/one/") as gateway:
        yield gateway
