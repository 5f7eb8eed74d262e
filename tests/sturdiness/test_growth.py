"""What is stored grows with what is new, and no faster."""

import os
from contextlib import closing

from starpage.storage.home import work_store
from starpage.storage.sqlite_work import SHARED_FROM_BYTES
from tests.example import starpage

MEGABYTE = 1_000_000


def stored_bytes():
    with closing(work_store()) as store, store.connection() as db:
        return db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]


def test_source_files_are_stored_once_for_many_checks(desk, tmp_path):
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources/scan.pdf").write_bytes(os.urandom(MEGABYTE))
    for _ in range(3):
        assert starpage(*desk.check, "--sources", tmp_path / "sources").status == 1
    assert MEGABYTE < stored_bytes() < 2 * MEGABYTE


def test_shared_content_lasts_as_long_as_its_last_use_and_no_longer(home):
    secret, other = b"privileged " * SHARED_FROM_BYTES, b"x" * SHARED_FROM_BYTES
    with closing(work_store()) as store:
        for path in ("a/1", "a/1", "b/1", "c/1", "d/1"):
            store.write(path, secret)
        store.write("c/1", other)
        store.write("d/1", b"small")
        store.erase("a/")
        assert [store.read(path) for path in ("a/1", "b/1", "c/1", "d/1")] == [None, secret, other, b"small"]
        store.erase("b/")
        assert store.paths("") == ["c/1", "d/1"]
        assert not any(b"privileged" in file.read_bytes() for file in home.iterdir())


def test_a_file_over_the_limit_is_never_stored(tmp_path, monkeypatch):
    monkeypatch.setattr("starpage.pipeline.local.MAX_BYTES", MEGABYTE)
    (tmp_path / "record.pdf").write_bytes(os.urandom(2 * MEGABYTE))
    run = starpage("check", tmp_path / "record.pdf", "--offline")
    assert (run.status, "record.pdf is over 1 MB" in run.err) == (2, True)
    assert stored_bytes() < MEGABYTE
