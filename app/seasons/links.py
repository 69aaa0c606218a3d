"""A season's claim and co-host links. Only their hashes are stored, yet the session that made one can show it again."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from app.tokens import derived_token, token_hash


class Recipe(Struct, frozen=True):
    """All that a link's token was derived from, except its maker's session token. This is a stored format."""

    command_id: str
    number: int
    maker: str | None = None
    """Their id. Version 0.2.0 stored it only in the command's receipt."""

    def token(self, command_secret: str) -> str:
        return derived_token(command_secret, str(self.number))


class Link(Struct, frozen=True):
    """With no `place`, it makes a co-host. One from the first release has no `recipe`."""

    place: int | None
    recipe: Recipe | None
    is_open: bool = True
    used_by: str | None = None
    """Who took what it offered, by this link or by another to the same."""
    is_revoked: bool = False
    """Its maker no longer hosts. What it offered is still on offer, by a new link."""


class Links(Struct, frozen=True):
    by_hash: Mapping[str, Link] = {}

    def find(self, token: str) -> Link | None:
        return self.by_hash.get(token_hash(token))

    def open_to(self, place: int | None) -> dict[str, Link]:
        return {hashed: link for hashed, link in self.by_hash.items() if link.is_open and link.place == place}

    def added(self, place: int | None, hashed: str, recipe: Recipe | None) -> "Links":
        return Links({**self.by_hash, hashed: Link(place, recipe)})

    def used(self, hashed: str, person: str) -> "Links":
        return Links({**self.by_hash, hashed: replace(self.by_hash[hashed], is_open=False, used_by=person)})

    def revoked(self, *makers: str | None) -> "Links":
        """Revokes the links that these people made. None stands for the unknown maker of one from the first release."""
        revoked = {}
        for hashed, link in self.by_hash.items():
            if (link.recipe.maker if link.recipe else None) in makers:
                revoked[hashed] = replace(link, is_revoked=True)
        return Links({**self.by_hash, **revoked})

    def credited(self, old: str, new: str) -> "Links":
        """Counts the links that `old` made as made by `new`, which is another id of the same person."""
        moved = {}
        for hashed, link in self.by_hash.items():
            if link.recipe and link.recipe.maker == old:
                moved[hashed] = replace(link, recipe=replace(link.recipe, maker=new))
        return Links({**self.by_hash, **moved})

    def closed(self, place: int | None, used_by: str | None = None) -> "Links":
        ended = {hashed: replace(link, is_open=False, used_by=used_by) for hashed, link in self.open_to(place).items()}
        return Links({**self.by_hash, **ended})
