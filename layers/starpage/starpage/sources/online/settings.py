"""Where the outside services are, and how patient to be with them."""

from pydantic import Field, HttpUrl, SecretStr

from starpage.model.settings import Settings


class OnlineSettings(Settings):
    courtlistener_token: SecretStr | None = Field(None, validation_alias="COURTLISTENER_API_TOKEN")
    courtlistener_url: HttpUrl = HttpUrl("https://www.courtlistener.com/api/rest/v4/")
    cap_url: HttpUrl = HttpUrl("https://static.case.law/")
    govinfo_url: HttpUrl = HttpUrl("https://www.govinfo.gov/link/")
    ecfr_url: HttpUrl = HttpUrl("https://www.ecfr.gov/api/versioner/v1/")
    lii_url: HttpUrl = HttpUrl("https://www.law.cornell.edu/")
    federal_register_url: HttpUrl = HttpUrl("https://www.federalregister.gov/api/v1/")
    crossref_url: HttpUrl = HttpUrl("https://api.crossref.org/")
    cellar_url: HttpUrl = HttpUrl("https://publications.europa.eu/resource/")
    hudoc_url: HttpUrl = HttpUrl("https://hudoc.echr.coe.int/app/")

    longest_wait: float = Field(90, ge=0)
    """Seconds. A quota that clears later than this is not waited for."""
    request_timeout: float = Field(30, gt=0)
    """Seconds of silence after which a request is given up."""
    concurrency: int = Field(16, ge=1, le=64)
    """Authorities looked for at once. Most services are asked fewer things at once than this."""
