"""What the firm decides about corroboration and approval."""

from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from starpage.model.errors import StarpageError


class CitatorSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="STARPAGE_", env_ignore_empty=True, frozen=True)

    corroborating_decisions: int = Field(2, ge=1)
    """Distinct decisions with positive treatment that corroborate a holding."""
    link_cosine: float = Field(0.5, gt=0, le=1)
    """The least cosine that links a passage to a holding which it neither quotes nor pins."""
    auto_approve: bool = False

    @classmethod
    def load(cls) -> "CitatorSettings":
        try:
            return cls()
        except ValidationError as error:
            problem = error.errors()[0]
            raise StarpageError(f"STARPAGE_{str(problem['loc'][0]).upper()}: {problem['msg']}.") from None
