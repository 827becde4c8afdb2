"""A GM's requests that are not commands of the game, and their replies."""

from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from adapters.core.macros import MOST_MACROS, Macro
from adapters.core.sheets import StatBlock
from rules.base import Keys, Name, References, Slug
from rules.views import Catalog, EntryView
from vttbridge.protocol.base import Asking, Incoming, Outgoing
from vttbridge.protocol.platforms import PlatformsReply

Role = Literal["gm", "player", "viewer"]
_Offset = Annotated[int, Field(ge=0, lt=2**40)]
_Title = Annotated[Name, Field(min_length=1)]


class GetRules(Asking):
    """Open to every role. Only the GM is sent the table's own packs."""

    type: Literal["get-rules"] = "get-rules"


class RulesReply(Outgoing):
    kind: Literal["rules"] = "rules"
    catalog: Catalog
    packs: tuple[str, ...]
    own_settings: Keys
    house_packs: dict[str, str]


class GetLog(Asking):
    """Open to every role."""

    type: Literal["get-log"] = "get-log"
    before: Annotated[int, Field(ge=0, lt=2**63)]


class LogReply(Outgoing):
    kind: Literal["log"] = "log"
    entries: list[EntryView]
    next_before: int | None


class SaveMacros(Asking):
    """Replaces the GM's own macros."""

    type: Literal["save-macros"] = "save-macros"
    macros: Annotated[list[Macro], Field(max_length=MOST_MACROS)]


class File(Incoming):
    name: Name
    data: Annotated[bytes, WithJsonSchema({"type": "string", "tsType": "Uint8Array | string"})]


class ImportFiles(Asking):
    """Reads stat blocks into the table's library, replacing those of the same name."""

    type: Literal["import"] = "import"
    files: Annotated[list[File], Field(max_length=2_000)]
    preview: bool = False
    """Stores nothing, and answers with what an import would do."""


class Previewed(Outgoing):
    block: StatBlock
    replaces: StatBlock | None


class ImportReply(Outgoing):
    kind: Literal["import"] = "import"
    names: list[str]
    problems: list[str]
    """Each is a file or an entry that did not load."""
    warnings: list[str]
    """Each is an entry that loaded without something."""
    passed_over: list[str]
    """Each is a part of a text that holds nothing for the rules, such as a description."""
    replaced: list[str]
    """The names that the library had already."""
    previewed: list[Previewed] = Field(default_factory=list)
    """In a preview, its blocks. Of very many, those that replace one come first."""


class SearchLibrary(Asking):
    type: Literal["search-library"] = "search-library"
    text: Name = ""


class ForgetStatBlock(Asking):
    type: Literal["forget-stat-block"] = "forget-stat-block"
    name: Name


class LibraryReply(Outgoing):
    kind: Literal["library"] = "library"
    blocks: list[StatBlock]
    """The best few. Give one's `statistics` to `add`, or to `set` with `whole`."""
    matches: int
    size: int


class ListCampaigns(Asking):
    type: Literal["list-campaigns"] = "list-campaigns"


class CreateCampaign(Asking):
    type: Literal["create-campaign"] = "create-campaign"
    name: _Title
    system: Slug = "ffg"
    sample: bool = False
    """It starts with the game's ready fight."""


class Campaign(Outgoing):
    id: str
    name: str


class ListedCampaign(Campaign):
    guest: bool
    """This key was invited to it, so may neither rename nor delete it."""


class CampaignsReply(Outgoing):
    kind: Literal["campaigns"] = "campaigns"
    campaigns: list[ListedCampaign]
    """Open one by naming it in `hello`."""
    created: ListedCampaign | None = None


class RenameCampaign(Asking):
    """Each of its clients gets a new `welcome`."""

    type: Literal["rename-campaign"] = "rename-campaign"
    campaign: _Title
    name: _Title


class DeleteCampaign(Asking):
    """Any but the one that this socket has open. A backup of it is made first."""

    type: Literal["delete-campaign"] = "delete-campaign"
    campaign: _Title


class DeletedReply(Outgoing):
    kind: Literal["deleted"] = "deleted"
    backup: str
    """The name to give to `vttbridge restore`."""


class ExportCampaign(Asking):
    """Asks for a piece of the campaign's file. Offset 0 starts a new export."""

    type: Literal["export-campaign"] = "export-campaign"
    campaign: _Title
    offset: _Offset = 0


class ExportReply(Outgoing):
    kind: Literal["export"] = "export"
    data: str
    """Base64."""
    size: int
    """Of the whole file, in bytes."""


class ImportCampaign(Asking):
    """Sends a piece of an exported file. The last adds it as a new campaign."""

    type: Literal["import-campaign"] = "import-campaign"
    data: Annotated[str, Field(repr=False)]
    """Base64."""
    offset: _Offset = 0
    more: bool = False


class ListKeys(Asking):
    type: Literal["list-keys"] = "list-keys"


class MakeKey(Asking):
    type: Literal["make-key"] = "make-key"
    role: Role
    label: _Title
    tokens: References = ()
    """The ids of a player's tokens."""


class AssignTokens(Asking):
    type: Literal["assign-tokens"] = "assign-tokens"
    key: Name
    tokens: References


class RevokeKey(Asking):
    """Also ends the keys and pairing codes that it made, unless it is a link of the host's."""

    type: Literal["revoke-key"] = "revoke-key"
    key: Name


class KeyInfo(Outgoing):
    id: str
    role: Role
    label: str
    use: str
    tokens: tuple[str, ...]
    connected: bool
    yours: bool
    """This socket said hello with it."""
    made_by: str | None
    """The id of the key that made it, if that is listed too."""
    used_at: int | None
    """When a link of the host's was last opened, in seconds since 1970. One row stands for all
    those that have not been."""
    revocable: bool


class KeysReply(Outgoing):
    kind: Literal["keys"] = "keys"
    keys: list[KeyInfo]
    creators: list[KeyInfo]
    """Keys of another campaign that you open, which open this one because they created it."""
    secret: str | None = None
    """The key just made. It cannot be shown again."""
    address: str | None = None
    """Where other devices reach the bridge, if it is hosted."""


class StartPairing(Asking):
    type: Literal["start-pairing"] = "start-pairing"
    campaign: Name | None = None
    """The id of another campaign to pair than this one."""


class CheckPairing(Asking):
    """Asks how long a code of this campaign's still works. One that is used or lost has 0 left."""

    type: Literal["check-pairing"] = "check-pairing"
    code: Name


class PairingReply(Outgoing):
    kind: Literal["pairing"] = "pairing"
    code: str
    seconds: int


class Unpair(Asking):
    """Frees the table of its tabletop and revokes the add-ons' keys. Its tokens stay."""

    type: Literal["unpair"] = "unpair"


class Quit(Asking):
    """Stops the whole bridge, once all that it has taken is answered. Only the host may."""

    type: Literal["quit"] = "quit"


class OpenConsole(Asking):
    """Makes a new link for the host. Only the command line may."""

    type: Literal["open-console"] = "open-console"


class ConsoleReply(Outgoing):
    kind: Literal["console"] = "console"
    key: str
    ticket: str
    """`GET /open/TICKET` leads to the link with that key, once."""


Reply = Annotated[
    RulesReply
    | LogReply
    | ImportReply
    | LibraryReply
    | CampaignsReply
    | DeletedReply
    | ExportReply
    | KeysReply
    | PairingReply
    | ConsoleReply
    | PlatformsReply,
    Field(discriminator="kind"),
]
