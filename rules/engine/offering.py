"""Making offers, and taking back those that have been overtaken."""

from collections.abc import Iterable

from rules.base import limits
from rules.base.wording import secrets_in
from rules.book.vocabulary import Cause
from rules.engine.play import Play
from rules.state.offers import Job, Offer, Option
from rules.state.tokens import Condition, Token


def offer(
    play: Play,
    token: Token | None,
    prompt: str,
    options: Iterable[Option],
    *,
    owner: str | None = None,
    job: Job = (),
    skills: tuple[str, ...] = (),
    cause: Cause | None = None,
    condition: str | None = None,
    optional: bool = True,
) -> Offer:
    """It takes the place of any that waits for the same `job`."""
    withdraw(play, token, job)
    if len(play.table.offers) >= limits.OFFERS:
        _make_room(play)
    options = tuple(options)
    shown = " ".join([str(token or ""), prompt, *(option.label for option in options)])
    tells_secret = owner is not None and any(each["token"] != owner for each in secrets_in(shown))
    # One that names a hit is the same offer, whomever that hit is moved to.
    names_a_hit = any("entry" in call.values for option in options[:1] for call in option.calls)
    about = token.id if token and not names_a_hit else None
    id = play.table.new_id(_what(options, owner, job, cause), about)
    made = Offer(
        id=id,
        made_by=None if id.startswith(f"{play.number}.") else play.number,
        prompt=prompt,
        options=options,
        token=token.id if token else None,
        owner=owner,
        job=job,
        stays_idle=bool(token and job and not token.needs(job)),
        skills=skills,
        cause=cause,
        condition=condition,
        optional=optional,
        secret=tells_secret or play.log.blind,
        blind=play.log.blind,
    )
    play.table.offers[made.id] = made
    return made


def _what(options: tuple[Option, ...], owner: str | None, job: Job, cause: Cause | None) -> str:
    """An answer to the offer is an answer to another only if this is the same."""
    kind = job[:1] or [each.calls[0].verb if each.calls else each.id for each in options[:1]]
    return ":".join(["offer", *kind, owner or "", cause.label if cause else ""])


def _make_room(play: Play) -> None:
    """Play must go on, so the oldest that may lapse does. With none, the limit gives way."""
    if oldest := next((each for each in play.table.offers.values() if each.optional), None):
        del play.table.offers[oldest.id]
        play.log.say(None, f"{limits.OFFERS} offers wait, so the oldest lapses: {oldest.prompt}")


def waiting_for(play: Play, token: Token, job: Job) -> list[Offer]:
    return [waiting for waiting in play.table.offers.values() if waiting.is_for(token.id, job)]


def withdraw(play: Play, token: Token | None, job: Job) -> None:
    """So that nothing is done twice, once by a command and once by its offer."""
    for waiting in waiting_for(play, token, job) if token and job else ():
        del play.table.offers[waiting.id]


def leave_to_gm(
    play: Play,
    token: Token,
    prompt: str,
    *options: Option,
    settles: Condition | None = None,
    job: Job = (),
) -> None:
    """Says `prompt`, and offers it. One that `settles` a condition waits as long as that lasts."""
    play.log.say(token, prompt)
    if settles is None:
        offer(play, token, prompt, options, job=job)
    else:
        cause = settles.cause.model_copy(update={"until": "healed"})
        offer(play, token, prompt, options, cause=cause, condition=settles.id, optional=False)
