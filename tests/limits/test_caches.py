from app.limits.caches import cache_in_bytes


def test_a_repeat_is_not_worked_out_again():
    calls = []
    double = cache_in_bytes(10_000)(lambda text: calls.append(text) or text * 2)
    assert [double("a"), double("a"), double("b")] == ["aa", "aa", "bb"]
    assert calls == ["a", "b"]


def test_long_results_and_long_arguments_both_count():
    for function, argument in ((lambda number: "x" * 10_000, int), (len, lambda number: "x" * (10_000 + number))):
        cached = cache_in_bytes(100_000)(function)
        held = []
        for number in range(50):
            cached(argument(number))
            held.append(cached.cache_info().currsize)
        assert max(held) == 9
