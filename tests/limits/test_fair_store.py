from app.limits.fair_store import FairStore


def test_many_identities_at_one_address_push_out_only_their_own():
    store = FairStore(10, 60)
    store.put("first", "Ada's", "home", "ada", size=3)
    for number in range(100):
        store.put(str(number), number, "flood", f"identity {number}")
    assert store.values() == ["Ada's", *range(93, 100)]


def test_one_person_leaves_a_neighbours_alone():
    store = FairStore(4, 60)
    store.put("first", "Ada's", "home", "ada")
    for number in range(10):
        store.put(str(number), number, "home", "bo")
    assert store.values() == ["Ada's", 7, 8, 9]


def test_a_full_store_takes_a_newcomer_at_the_cost_of_whoever_holds_most():
    store = FairStore(6, 60)
    for key, who in enumerate("abbbbb"):
        store.put(str(key), key, who, who)
    store.put("new", "Cy's", "c", "c", size=2)
    assert store.values() == [0, 3, 4, 5, "Cy's"]


def test_what_has_expired_makes_room_first():
    now = [0]
    store = FairStore(3, 60, lambda: now[0])
    store.put("old", "old", "a", "a")
    now[0] = 30
    for key in "xy":
        store.put(key, key, "b", "b")
    now[0] = 61
    store.put("z", "z", "c", "c")
    assert store.values() == ["x", "y", "z"]
