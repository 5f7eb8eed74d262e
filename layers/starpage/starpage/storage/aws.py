"""The store as an S3 bucket and a DynamoDB table. Safe across threads."""

import datetime
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import boto3
from boto3.dynamodb.table import BatchWriter
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from starpage.model.errors import StorageError
from starpage.storage.store import Item, key_range

CLIENT_CONFIG = Config(retries={"mode": "standard", "max_attempts": 5}, max_pool_connections=32)
PRESIGNING = Config(signature_version="s3v4", s3={"addressing_style": "virtual"})
"""Otherwise a presigned address is S3's global one, which redirects for a day after a bucket is made."""
EXPIRING = "matters/"
"""Partitions that begin so are a matter's work, which the retention period ends."""
KEY_MARK = "#"
"""Begins every sort key, because DynamoDB refuses an empty one."""
PARTITION_KEY_BYTES = 2048
SORT_KEY_BYTES = 1024


class AwsStore:
    def __init__(self, bucket: str, table: str, retention: datetime.timedelta | None = None) -> None:
        self.bucket, self.table, self.retention = bucket, table, retention
        with aws_errors():
            self.s3 = boto3.client("s3", config=CLIENT_CONFIG.merge(PRESIGNING))
            self._dynamodb = boto3.client("dynamodb", config=CLIENT_CONFIG)

    def read(self, path: str, version: str | None = None) -> bytes | None:
        chosen: dict[str, Any] = {"VersionId": version} if version else {}
        with aws_errors():
            try:
                return self.s3.get_object(Bucket=self.bucket, Key=path, **chosen)["Body"].read()
            except ClientError as error:
                if error.response["Error"]["Code"] in ("NoSuchKey", "NoSuchVersion"):
                    return None
                raise

    def write(self, path: str, data: bytes) -> None:
        with aws_errors():
            self.s3.put_object(Bucket=self.bucket, Key=path, Body=data)

    def paths(self, prefix: str) -> list[str]:
        with aws_errors():
            pages = self.s3.get_paginator("list_objects_v2").paginate(Bucket=self.bucket, Prefix=prefix)
            return [entry["Key"] for page in pages for entry in page.get("Contents", [])]

    def erase(self, prefix: str) -> None:
        with aws_errors():
            while True:
                page = self.s3.list_object_versions(Bucket=self.bucket, Prefix=prefix)
                versions = [*page.get("Versions", []), *page.get("DeleteMarkers", [])]
                doomed: list[Any] = [{"Key": each["Key"], "VersionId": each["VersionId"]} for each in versions]
                if not doomed:
                    return
                outcome = self.s3.delete_objects(Bucket=self.bucket, Delete={"Objects": doomed, "Quiet": True})
                if refused := outcome.get("Errors"):
                    raise StorageError(f"S3 would not delete {len(refused)} objects: {refused[0]['Code']}.")

    def erase_version(self, path: str, version: str) -> None:
        with aws_errors():
            self.s3.delete_object(Bucket=self.bucket, Key=path, VersionId=version)

    def get(self, partition: str, key: str) -> Item | None:
        if not _storable(partition, key):
            return None
        with aws_errors():
            row = self._dynamodb.get_item(TableName=self.table, Key=_key(partition, key), ConsistentRead=True)
        return _item(row["Item"]) if "Item" in row and not _expired(row["Item"]) else None

    def put(self, items: Iterable[Item]) -> None:
        with self._batch() as batch:
            for item in items:
                batch.put_item(self._row(item))

    def swap(self, item: Item) -> bool:
        condition, number = "version = :number", item.version
        if item.version == 0:
            condition, number = "attribute_not_exists(pk) OR expires <= :number", int(time.time())
        with aws_errors():
            try:
                self._dynamodb.put_item(
                    TableName=self.table,
                    Item=self._row(item._replace(version=item.version + 1)),
                    ConditionExpression=condition,
                    ExpressionAttributeValues={":number": {"N": str(number)}},
                )
            except self._dynamodb.exceptions.ConditionalCheckFailedException:
                return False
        return True

    def query(
        self,
        partition: str,
        prefix: str = "",
        *,
        after: str | None = None,
        descending: bool = False,
        limit: int | None = None,
    ) -> Iterator[Item]:
        low, high = key_range(prefix, after, descending)
        if low > high or limit == 0:
            return
        # One more than the limit, since the range includes `after` itself.
        rows = self._rows(partition, low, high, descending, page_size=limit and limit + 1)
        items = (_item(row) for row in rows if not _expired(row))
        for count, item in enumerate((item for item in items if item.key != after), start=1):
            yield item
            if count == limit:
                return

    def delete(self, partition: str, key: str | None = None) -> None:
        keys = [key] if key is not None else [_item(row).key for row in self._rows(partition, *key_range(""))]
        with self._batch() as batch:
            for each in keys:
                batch.delete_item(_key(partition, each))

    def _rows(
        self, partition: str, low: str, high: str, descending: bool = False, page_size: int | None = None
    ) -> Iterator[dict[str, Any]]:
        if not (_storable(partition, low) and _storable(partition, high)):
            return
        with aws_errors():
            for page in self._dynamodb.get_paginator("query").paginate(
                TableName=self.table,
                KeyConditionExpression="pk = :partition AND sk BETWEEN :low AND :high",
                ExpressionAttributeValues={
                    ":partition": {"S": partition},
                    ":low": {"S": KEY_MARK + low},
                    ":high": {"S": KEY_MARK + high},
                },
                ScanIndexForward=not descending,
                ConsistentRead=True,
                PaginationConfig={"PageSize": page_size} if page_size else {},
            ):
                yield from page["Items"]

    @contextmanager
    def _batch(self) -> Iterator[BatchWriter]:
        with aws_errors(), BatchWriter(self.table, self._dynamodb, overwrite_by_pkeys=["pk", "sk"]) as batch:
            yield batch

    def _row(self, item: Item) -> dict[str, Any]:
        row = {**_key(item.partition, item.key), "body": {"S": item.value}, "version": {"N": str(item.version)}}
        if self.retention is not None and item.partition.startswith(EXPIRING):
            row["expires"] = {"N": str(int(time.time() + self.retention.total_seconds()))}
        return row


@contextmanager
def aws_errors() -> Iterator[None]:
    """Translate boto3's errors. The service's own message is left out, since it may repeat a key or a value."""
    try:
        yield
    except ClientError as error:
        raise StorageError(f"AWS refused {error.operation_name}: {error.response['Error'].get('Code')}.") from error
    except BotoCoreError as error:
        raise StorageError(f"Cannot use AWS: {type(error).__name__}. Check the region and credentials.") from error


def _key(partition: str, key: str) -> dict[str, Any]:
    return {"pk": {"S": partition}, "sk": {"S": KEY_MARK + key}}


def _storable(partition: str, key: str) -> bool:
    """DynamoDB refuses even to look for a key that is too long to be there."""
    return len(partition.encode()) <= PARTITION_KEY_BYTES and len((KEY_MARK + key).encode()) <= SORT_KEY_BYTES


def _item(row: dict[str, Any]) -> Item:
    return Item(row["pk"]["S"], row["sk"]["S"].removeprefix(KEY_MARK), row["body"]["S"], int(row["version"]["N"]))


def _expired(row: dict[str, Any]) -> bool:
    """DynamoDB takes days to remove an expired item, and serves it meanwhile."""
    return "expires" in row and int(row["expires"]["N"]) <= time.time()
