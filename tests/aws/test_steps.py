import traceback

import pytest

from starpage.aws.steps import CrashError, discreetly, log

WORDS = "privileged words"


def test_an_exceptions_message_reaches_neither_the_log_nor_lambda(monkeypatch):
    logged = []
    monkeypatch.setattr(log, "error", lambda *arguments, **keys: logged.append((arguments, keys)))
    with pytest.raises(CrashError, match=r"^ValueError$") as escaped, discreetly():
        int(WORDS)
    assert "ValueError at" in str(logged)
    assert WORDS not in str(logged) + "".join(traceback.format_exception(escaped.value))
