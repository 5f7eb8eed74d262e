"""A function's settings and connections, each made on first use and kept while the function stays warm."""

import datetime
import os
import tempfile
from functools import cache
from pathlib import Path

from aws_lambda_powertools import Logger
from aws_lambda_powertools.utilities import parameters
from pydantic import PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

from starpage.model.judgment import Provider
from starpage.pipeline.services import Services
from starpage.storage.aws import AwsStore

log = Logger(service="starpage")


class StackSettings(BaseSettings):
    """Set by template.yaml."""

    model_config = SettingsConfigDict(env_prefix="STARPAGE_")

    law_bucket: str
    law_table: str
    work_bucket: str
    work_table: str
    retention_days: PositiveInt
    quota_wait_minutes: int
    provider: Provider
    offline: bool
    machines: dict[str, str] = {}
    """By kind of job, its state machine's ARN."""
    secrets: str = ""
    """The secrets with this function's keys, between spaces. Each is a JSON object of environment variables."""
    sign_in_parameter: str = ""


@cache
def settings() -> StackSettings:
    return StackSettings()


@cache
def work_store() -> AwsStore:
    return AwsStore(settings().work_bucket, settings().work_table, datetime.timedelta(days=settings().retention_days))


@cache
def services() -> Services:
    law = AwsStore(settings().law_bucket, settings().law_table)
    return Services(law, work_store(), Path(tempfile.gettempdir()) / "models")


def load_keys() -> None:
    """Put this function's keys where the stages read them. Powertools rereads a secret every five minutes."""
    for secret in settings().secrets.split():
        keys = parameters.get_secret(secret, transform="json")
        os.environ.update({name: str(key).strip() for name, key in keys.items()})
