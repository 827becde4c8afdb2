"""What can go wrong with a PlanarAlly server. Each message is written for the GM."""

from adapters.core.service import ServiceError


class PlanarAllyError(ServiceError):
    """The bridge cannot play in the campaign just now."""


class Unreachable(PlanarAllyError):
    """The server is down, or the connection broke."""


class WrongPassword(PlanarAllyError):
    """The server refused the account."""

    NEEDS_A_PERSON = True


class UnknownCampaign(PlanarAllyError):
    """The account has no such campaign, or the server cannot open it."""


class NotDungeonMaster(PlanarAllyError):
    """The account is in the campaign as a mere player."""


class Occupied(PlanarAllyError):
    """Another bridge plays in the campaign. Each would take the other's writes for hand edits."""


class Unanswered(PlanarAllyError):
    """A request got no acknowledgement, which is how PlanarAlly reports a failure."""
