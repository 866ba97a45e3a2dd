"""The base of everything that is saved, and the shapes that many fields share."""

from typing import Annotated

from msgspec import Meta, Struct

from gmdesk.core import limits

Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
LongText = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Prose = Annotated[str, Meta(max_length=limits.TEXT_LENGTH, extra={"holds_links": True})]
Count = Annotated[int, Meta(ge=0, le=limits.AMOUNT)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A value that is saved."""
