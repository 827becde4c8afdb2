"""What a GM types to connect. The console shows these docstrings."""

import re
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, SecretStr

from adapters.planarally.account import Account, Address

_Text = Annotated[str, Field(max_length=500)]
_INVITATION = re.compile(r"/invite/([\w-]+)/?\s*$")


class Invitation(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    address: Address
    code: SecretStr


class PlanarAllyInvitation(BaseModel):
    """Copy the invitation link from your campaign's DM Settings. The bridge registers an account
    of its own and accepts it. Then, in the same place, change that account's role to DM."""

    model_config = ConfigDict(frozen=True, extra="forbid", title="By invitation")

    invitation: _Text = Field(title="Invitation link", repr=False)
    address: _Text = Field(
        default="",
        title="Address",
        description="Needed if the link does not begin with it.",
        examples=["http://localhost:8000"],
    )

    def read(self) -> Invitation:
        """Raises `ValueError`."""
        found = _INVITATION.search(self.invitation)
        if found is None:
            raise ValueError("That is not an invitation link, which ends in /invite/ and a code.")
        return Invitation(address=self.address.strip() or self.invitation, code=SecretStr(found[1]))


class PlanarAllyAccount(BaseModel):
    """For a server that lets nobody register. Get an account for the bridge, open the invitation
    link with it, and give it the DM role. Choose a password that you use nowhere else."""

    model_config = ConfigDict(frozen=True, extra="forbid", title="With an account")

    address: _Text = Field(title="Address", examples=["http://localhost:8000"])
    campaign: _Text = Field(title="Campaign")
    creator: _Text = Field(
        default="", title="Its creator", description="Needed if two campaigns have that name."
    )
    username: _Text = Field(title="The bridge's account")
    password: SecretStr = Field(title="Password", max_length=500)

    def read(self) -> Account:
        """Raises `ValueError`."""
        creator, name = self.creator.strip(), self.campaign.strip()
        return Account(
            address=self.address,
            campaign=f"{creator}/{name}" if creator else name,
            username=self.username,
            password=self.password,
        )
