from random import Random

from inkscore.games.chouette.club import club_accounts, club_of, record_club_payment
from inkscore.games.chouette.settle import MAX_EXACT, Payment, settle_up
from tests.chouette.logs import cleared, fewest_by_brute_force, session_of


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


def test_a_club_is_the_evenings_of_one_name_and_currency():
    first, second = session_of("enter Bo 5; pay Ada Bo 2"), session_of("enter Bo -1", name="TUESDAY CLUB")
    others = session_of("enter Bo 9", currency="€"), session_of("enter Bo 9", name="Friday"), "a rivalry"
    evenings = club_of(first, [first, second, *others])
    assert evenings == [first, second]
    assert {each.name: each.balance for each in club_accounts(evenings)} == {
        "Bo": 200,
        "Cy": 0,
        "Dee": 0,
        "Ada": -200,
    }


def test_a_club_debt_can_be_paid_by_someone_who_is_not_playing_tonight():
    first, tonight = session_of("enter Eli -3", players=5), session_of()
    paid = record_club_payment(tonight, Payment("Eli", "Ada", 300), club_accounts([first, tonight]))
    assert paid.lines[-3:] == ("join Eli 1.00", "leave Eli", "pay Eli Ada 3.00")
    assert not any(each.balance for each in club_accounts([first, paid]))
