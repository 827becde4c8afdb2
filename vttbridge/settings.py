"""Where the bridge listens and keeps its data. Each has a flag, and a VTTBRIDGE_ variable."""

from ipaddress import ip_address
from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

DEFAULT_PORT = 8477


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.casefold() == "localhost"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="VTTBRIDGE_", frozen=True)

    data: Path = Field(default_factory=lambda: user_data_path("vttbridge", appauthor=False))
    host: str = "127.0.0.1"
    port: int = Field(default=DEFAULT_PORT, ge=0, le=65_535)
    public_url: HttpUrl | None = None
    """Declares a proxy that ends TLS, by the address that people reach it at."""
    tls_cert: Path | None = None
    tls_key: Path | None = None

    @property
    def is_hosted(self) -> bool:
        """Its GMs may then be strangers, who must not reach the host's own network through it."""
        return self.public_url is not None or not is_loopback(self.host)

    @property
    def twin_host(self) -> str | None:
        """A browser looks for `localhost` here first, so no other program may have this port."""
        return "::1" if self.host == "127.0.0.1" else None

    @model_validator(mode="after")
    def _keys_never_travel_in_the_clear(self) -> Self:
        if self.public_url and self.public_url.scheme != "https":
            raise ValueError("--public-url must start with https://")
        if not (is_loopback(self.host) or self.public_url or self.tls_cert):
            raise ValueError(
                f"listening on {self.host} needs TLS (--tls-cert and --tls-key), "
                "or a proxy that provides it (--public-url https://...)"
            )
        return self
