from random import Random

from inkscore.games.settling import MAX_EXACT, settle_up
from tests.chouette.logs import cleared, fewest_by_brute_force


def named(amounts):
    return {f"P{index}": amount for index, amount in enumerate(amounts)}


def test_payments_are_as_few_as_brute_force_finds():
    random = Random(5)
    for _ in range(300):
        amounts = [random.randint(-12, 12) for _ in range(random.randint(0, 8))]
        balances = named([*amounts, -sum(amounts)])
        settled = settle_up(balances)
        assert cleared(balances, settled.payments)
        assert len(settled.payments) == fewest_by_brute_force(balances.values())


def hidden_groups(count):
    """Fours that sum to zero, each on a scale of its own, so that no better split exists."""
    return named([amount * 100**group for amount in (9, -7, 3, -5) for group in range(count)])


def test_the_largest_exact_case_finds_every_group():
    settled = settle_up(hidden_groups(MAX_EXACT // 4))
    assert (len(settled.payments), settled.is_shortest) == (15, True)


def test_past_the_limit_the_list_still_clears_and_says_that_it_may_be_longer():
    balances = hidden_groups(6)
    settled = settle_up(balances)
    assert cleared(balances, settled.payments)
    assert not settled.is_shortest and len(settled.payments) < len(balances)


def test_equal_and_opposite_balances_do_not_count_towards_the_limit():
    settled = settle_up(named([sign * amount for amount in range(1, 40) for sign in (1, -1)]))
    assert (len(settled.payments), settled.is_shortest) == (39, True)
