import pytest

from app.people.lookalikes import look_alike
from tests.support.clients import names


@pytest.mark.parametrize(
    "pair",
    [
        *(("Ian", twin) for twin in ("lan", "ian", "IAN", "1an", "\u0406an")),
        *(("Lan", twin) for twin in ("lan", "LAN", "\u13dean", "\uff2can")),
        *(("Lily", twin) for twin in ("LiIy", "\u13deiIy", "\uff2ci1y", "L\u200diIy")),
        *(("Ada", twin) for twin in ("ADA", "\u0410da", "\u0391DA", "A\u200dda")),
        ("Bo", "B0"),
        ("Bo Li", "B\u043e Li"),
        ("Nick", "\u039dick"),
    ],
    ids=ascii,
)
def test_names_that_would_pass_for_each_other(pair):
    assert look_alike(*pair)
    assert look_alike(*reversed(pair))


@pytest.mark.parametrize(
    "pair",
    [("Ian", "Lan"), ("IAN", "LAN"), ("Iola", "Lola"), ("ELI", "Ell"), ("AI", "AL"), ("Maria", "Marla")],
    ids=str,
)
def test_names_that_anyone_can_tell_apart(pair):
    assert not look_alike(*pair)


async def test_a_room_numbers_only_the_name_that_would_pass_for_another(server):
    room = await server.lobby("among-ox", ("Ian", "Lan", "lan", "Bo"), seats=4)
    assert names(await room.host.table(room)) == ["Ian", "Lan", "lan (2)", "Bo"]
