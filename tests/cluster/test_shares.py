"""How nodes divide the shards."""

from hypothesis import given
from hypothesis import strategies as st

from app.cluster.shards import share_of
from app.nodes.single import SHARDS, shard_of


def test_a_key_keeps_its_shard_for_good():
    assert (SHARDS, shard_of("123456789")) == (120, 0xCBF43926 % 120)


@given(count=st.integers(1, 25), owners=st.lists(st.integers(0, 30), min_size=SHARDS, max_size=SHARDS))
def test_any_division_is_even_after_two_rounds_and_no_two_nodes_want_one_shard(count, owners):
    held = {f"node {node}": {shard for shard, owner in enumerate(owners) if owner == node} for node in range(count)}
    for _ in range(2):
        plans = {name: share_of(name, held) for name in held}
        held = {name: {*list(held[name])[spare:], *wanted} for name, (wanted, spare) in plans.items()}
    assert sorted(shard for shards in held.values() for shard in shards) == list(range(SHARDS))
    assert max(map(len, held.values())) - min(map(len, held.values())) <= 1
    assert all(share_of(name, held) == ([], 0) for name in held)
