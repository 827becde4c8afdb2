"""Where a campaign is, and the account with which the bridge joins it."""

import re
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit, urlunsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SecretStr, StringConstraints

# What follows the server's own address when a GM copies it from the browser.
_PAGE = re.compile(r"/(game|dashboard|assets|auth|invite)(/.*)?$")


def server_address(typed: str) -> str:
    typed = typed.strip()
    parts = urlsplit(typed if "://" in typed else f"http://{typed}")
    if "@" in parts.netloc:
        raise ValueError("leave the account and its password out of the address")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("give PlanarAlly's address, such as http://localhost:8000")
    path = _PAGE.sub("", parts.path).rstrip("/")
    return urlunsplit((parts.scheme, parts.netloc.lower(), path, "", ""))


Address = Annotated[str, AfterValidator(server_address)]
_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Account(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    address: Address
    campaign: _Name
    """Its name, or `creator/name` where the account plays in two of that name."""
    username: _Name
    password: SecretStr = Field(min_length=1)
    is_ours: bool = False
    """The bridge registered it, and so deletes it again."""
    from_host: bool = False
    """It was given by someone who may reach the private network of the bridge's host."""

    @property
    def was_allowed_in_private(self) -> bool:
        """For one that was kept. An address that is plainly private was accepted as such."""
        host = urlsplit(self.address).hostname or ""
        try:
            return self.from_host or not ip_address(host).is_global
        except ValueError:
            return self.from_host or host == "localhost"
