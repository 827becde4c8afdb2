"""A roll of six-sided dice in the official dice extension's tray."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.base import Frozen, Signed, limits

_SIX = 6
_Face = Annotated[int, Field(ge=1, le=_SIX)]
_Faces = Annotated[tuple[_Face, ...], Field(min_length=1, max_length=limits.DICE)]


class TrayRoll(Frozen):
    faces: _Faces
    rerolls: Annotated[tuple[dict[int, _Face], ...], Field(max_length=limits.DICE)] = ()
    """Each time that some of the dice were thrown again: their new faces, by their place."""
    bonus: Signed = 0

    @model_validator(mode="after")
    def _rerolls_its_own_dice(self) -> Self:
        if any(place not in range(len(self.faces)) for throw in self.rerolls for place in throw):
            raise ValueError("a reroll names a die that the roll does not have")
        return self

    @property
    def total(self) -> int:
        """The tray's dice look alike, so the wild die is the first 6 thrown again by itself."""
        faces, kept, wild = list(self.faces), 0, None
        for throw in self.rerolls:
            for place, face in throw.items():
                if len(throw) == 1 and faces[place] == _SIX and wild in (None, place):
                    kept, wild = kept + _SIX, place
                faces[place] = face
        return max(0, sum(faces) + kept + self.bonus)
