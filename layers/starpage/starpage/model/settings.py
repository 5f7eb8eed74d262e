"""The base of each feature's settings, which come from STARPAGE_ environment variables."""

from typing import ClassVar, Self

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from starpage.model.errors import StarpageError


class Settings(BaseSettings):
    # Errors leave the value out, since it may be a key.
    model_config = SettingsConfigDict(
        env_prefix="STARPAGE_", env_ignore_empty=True, frozen=True, populate_by_name=True, hide_input_in_errors=True
    )

    refusal: ClassVar[type[StarpageError]] = StarpageError
    """What `load` raises for a bad value."""

    @classmethod
    def load(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            fault = error.errors()[0]
            raise cls.refusal(f"STARPAGE_{str(fault['loc'][0]).upper()} is not valid: {fault['msg']}.") from None
        except SettingsError as error:
            raise cls.refusal(f"A STARPAGE_ setting is not JSON: {error}.") from None
