"""The messages that follow from what the platforms declare."""

from collections.abc import Sequence
from functools import reduce
from inspect import cleandoc
from operator import or_
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Discriminator, SecretStr, Tag, create_model

from adapters.core.addon import Addon, addons
from adapters.core.platform import platform_ids, platform_named
from adapters.core.service import services
from vttbridge.protocol.base import Asking, Outgoing


class ListPlatforms(Asking):
    type: Literal["list-platforms"] = "list-platforms"


class AddonGuide(Outgoing):
    """In its sentences, backticks mark what is typed."""

    install: str
    enter_code: str
    first_tokens: str
    first_hit: dict[str, str]
    """By game."""
    manifest: str | None
    """A path on the bridge, as `archive` is."""
    archive: str | None

    @classmethod
    def of(cls, platform: str, addon: Addon) -> Self:
        return cls(
            install=addon.install,
            enter_code=addon.enter_code,
            first_tokens=addon.first_tokens,
            first_hit={**addon.first_hit},
            manifest=addon.manifest and f"/{platform}/{addon.manifest}",
            archive=addon.archive and f"/{platform}/{addon.archive}",
        )


class FormField(Outgoing):
    key: str
    label: str
    hint: str
    example: str
    required: bool
    secret: bool


class AccountForm(Outgoing):
    """Its fields are sent as the `account` of `connect-<platform>`."""

    title: str
    text: str
    fields: list[FormField]

    @classmethod
    def of(cls, model: type[BaseModel]) -> Self:
        fields = [
            FormField(
                key=key,
                label=field.title or key,
                hint=field.description or "",
                example=next(iter(field.examples or ()), ""),
                required=field.is_required(),
                secret=field.annotation is SecretStr,
            )
            for key, field in model.model_fields.items()
        ]
        text = " ".join(cleandoc(model.__doc__ or "").split())
        return cls(title=model.model_config.get("title") or "", text=text, fields=fields)


class PlatformInfo(Outgoing):
    id: str
    title: str
    addon: AddonGuide | None
    forms: list[AccountForm]
    """Where the bridge joins by itself, with no add-on."""


class PlatformsReply(Outgoing):
    kind: Literal["platforms"] = "platforms"
    platforms: list[PlatformInfo]


def list_platforms() -> PlatformsReply:
    return PlatformsReply(platforms=[*map(_info, platform_ids())])


def _info(id: str) -> PlatformInfo:
    addon, service = addons().get(id), services().get(id)
    guide = AddonGuide.of(id, addon) if addon else None
    forms = [*map(AccountForm.of, service.forms)] if service else []
    return PlatformInfo(id=id, title=platform_named(id).title, addon=guide, forms=forms)


class Connect(Asking):
    type: str
    account: BaseModel

    @property
    def platform(self) -> str:
        return self.type.removeprefix("connect-")


def or_connect(messages: Any) -> Any:
    """Adds to a union of messages a `connect-<platform>` for each platform that has a service."""
    return reduce(or_, map(_connect_message, services()), messages)


def _connect_message(platform: str) -> type[Connect]:
    name, account = f"connect-{platform}", _one_of(services()[platform].forms)
    fields: dict[str, Any] = {"type": (Literal[name], name), "account": (account, ...)}
    return create_model(f"Connect{platform.title()}", __base__=Connect, **fields)


def _one_of(forms: Sequence[type[BaseModel]]) -> Any:
    def nearest(given: object) -> str:
        """The one that shares most keys with it, so that a slip is explained in its terms."""
        keys = given.keys() if isinstance(given, dict) else ()
        return max(forms, key=lambda form: len(form.model_fields.keys() & keys)).__name__

    tagged = reduce(or_, (Annotated[form, Tag(form.__name__)] for form in forms))
    return Annotated[tagged, Discriminator(nearest)]
