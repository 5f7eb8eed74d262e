"""What the firm decides about corroboration and approval."""

from pydantic import Field

from starpage.model.settings import Settings


class CitatorSettings(Settings):
    corroborating_decisions: int = Field(2, ge=1)
    """Distinct decisions with positive treatment that corroborate a holding."""
    link_cosine: float = Field(0.5, gt=0, le=1)
    """The least cosine that links a passage to a holding which it neither quotes nor pins."""
    auto_approve: bool = False
