"""What every store promises, on SQLite and on S3 with DynamoDB."""

import datetime
import time

import boto3
import pytest
from moto import mock_aws

from starpage.model.errors import StorageError
from starpage.storage.aws import AwsStore
from starpage.storage.sqlite import SqliteStore
from starpage.storage.store import Item

KEYS = ["", "a", "a/1", "a/2", "a/é", "b", "§ 9"]


@pytest.fixture
def aws(monkeypatch):
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    monkeypatch.delenv("AWS_ENDPOINT_URL", raising=False)
    with mock_aws(config={"core": {"reset_boto3_session": False}}):
        store = AwsStore("work", "work", retention=datetime.timedelta(days=30))
        store.s3.create_bucket(Bucket="work")
        store.s3.put_bucket_versioning(Bucket="work", VersioningConfiguration={"Status": "Enabled"})
        boto3.client("dynamodb").create_table(
            TableName="work",
            KeySchema=[{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
            AttributeDefinitions=[{"AttributeName": name, "AttributeType": "S"} for name in ("pk", "sk")],
            BillingMode="PAY_PER_REQUEST",
        )
        yield store


@pytest.fixture
def sqlite(tmp_path):
    store = SqliteStore(tmp_path / "store.sqlite")
    yield store
    store.close()


@pytest.fixture(params=["sqlite", "aws"])
def store(request):
    return request.getfixturevalue(request.param)


def test_blobs_are_read_listed_and_erased_by_prefix(store):
    for path in ("m/2", "m/1/Réponse brief + 50%.pdf", "m1"):
        store.write(path, b"old")
        store.write(path, path.encode())
    store.write("empty", b"")
    assert store.paths("m/") == ["m/1/Réponse brief + 50%.pdf", "m/2"]
    assert [store.read(path) for path in ("m/2", "empty", "absent")] == [b"m/2", b"", None]
    store.erase("m/")
    store.erase("absent/")
    assert store.paths("") == ["empty", "m1"]


def test_put_replaces_and_the_last_of_a_key_wins(store):
    store.put([*(Item("p", str(number), "1") for number in range(60)), Item("p", "59", "2", version=4)])
    assert len(list(store.query("p"))) == 60
    assert store.get("p", "59") == Item("p", "59", "2", 4)
    assert store.get("q", "59") is None
    assert store.get("p", "long" * 600) is None


def test_swap_needs_the_stored_version(store):
    assert not store.swap(Item("p", "k", "0", version=1))
    assert store.swap(Item("p", "k", "1"))
    assert not store.swap(Item("p", "k", "2"))
    assert store.swap(Item("p", "k", "3", version=1))
    assert not store.swap(Item("p", "k", "4", version=1))
    assert store.get("p", "k") == Item("p", "k", "3", 2)


def test_query_follows_prefix_start_direction_and_limit(store):
    store.put([Item("other", "a", "1"), *(Item("p", key, "1") for key in KEYS)])
    for prefix, terms, expected in [
        ("", {}, KEYS),
        ("a/", {}, ["a/1", "a/2", "a/é"]),
        ("a/", {"after": "a/1"}, ["a/2", "a/é"]),
        ("a/", {"after": "a/1", "limit": 1}, ["a/2"]),
        ("a/", {"after": "b"}, []),
        ("a/", {"after": "a", "descending": True}, []),
        ("", {"after": "a/15", "descending": True, "limit": 2}, ["a/1", "a"]),
        ("", {"descending": True}, KEYS[::-1]),
        ("", {"limit": 0}, []),
        ("long" * 600, {}, []),
    ]:
        assert [item.key for item in store.query("p", prefix, **terms)] == expected, (prefix, terms)


def test_delete_takes_one_item_or_the_partition(store):
    store.put([Item("other", "a", "1"), *(Item("p", key, "1") for key in KEYS)])
    store.delete("p", "")
    store.delete("p", "absent")
    assert [item.key for item in store.query("p")] == KEYS[1:]
    store.delete("p")
    assert (list(store.query("p")), store.get("other", "a").value) == ([], "1")


def test_erasing_leaves_no_old_version_or_delete_marker(aws):
    aws.write("m/draft", b"first")
    aws.write("m/draft", b"second")
    aws.s3.delete_object(Bucket="work", Key="m/draft")
    aws.erase("m/")
    assert not {"Versions", "DeleteMarkers"} & set(aws.s3.list_object_versions(Bucket="work"))


def test_retention_ends_a_matters_work_but_not_the_matter(aws, monkeypatch):
    aws.put([Item("matters/m1/jobs", "j", "1"), Item("matters", "m1", "1")])
    later = time.time() + 31 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert (aws.get("matters/m1/jobs", "j"), list(aws.query("matters/m1/jobs"))) == (None, [])
    assert aws.get("matters", "m1")
    assert aws.swap(Item("matters/m1/jobs", "j", "2"))


def test_a_refusal_is_a_storage_error_that_names_no_key(aws):
    with pytest.raises(StorageError, match=r"^AWS refused PutObject: NoSuchBucket\.$"):
        AwsStore("absent", "work").write("privileged name", b"")
