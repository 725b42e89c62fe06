import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkscore.games.checks import dealer, unexpected_sum
from inkscore.games.endings import front_runners, is_over, ranking
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_ROUNDS, MAX_SCORE, Rules
from inkscore.games.names import tidy, unused_name
from inkscore.games.rivalry import following, with_player, with_rules, without_player
from inkscore.games.sheet import finalize, finish, set_score, set_total
from inkscore.games.statistics import running_totals, statistics
from inkscore.games.totals import eliminated, leaders, totals, totals_through
from tests.sheet.games import HEARTS, LOWEST, PLAIN, TO_100, scores, sheet

PLAY_ON = TO_100._replace(play_on=True)
a_score = st.none() | st.integers(-MAX_SCORE, MAX_SCORE)
some_rounds = st.lists(st.tuples(*[a_score] * 4), min_size=1, max_size=70)


def game_of(*arguments, **options):
    return sheet(*arguments, **options)[1]


@given(some_rounds, st.data())
def test_every_total_is_its_column_and_a_blank_column_has_none(rounds, data):
    game = game_of(rounds)
    for _ in range(3):
        count = data.draw(st.integers(0, len(rounds)))
        columns = [[row[seat] for row in rounds[:count] if row[seat] is not None] for seat in range(4)]
        assert totals_through(game, count) == tuple(sum(each) if each else None for each in columns)
        row, seat, score = (
            data.draw(st.integers(0, len(rounds) - 1)),
            data.draw(st.integers(0, 3)),
            data.draw(a_score),
        )
        rounds[row] = (*rounds[row][:seat], score, *rounds[row][seat + 1 :])
        game = set_score(game, row, seat, score)


@given(some_rounds, st.sampled_from([PLAIN, LOWEST]))
def test_finalizing_and_finishing_keep_blanks_blank(rounds, rules):
    rounds = [*rounds, (1, None, None, 0)]
    game = game_of(rounds[:-1], rounds[-1], rules)
    assert scores(finalize(game)) == [*rounds, (None,) * 4]
    assert scores(finish(game, (), 0)) == scores(finish(finalize(game), (), 0)) == rounds
    assert all(totals(game)[seat] is not None for seat in leaders(game))


@pytest.mark.parametrize(
    ("closed", "open_round", "rules", "expected"),
    [
        ([], None, PLAIN, ()),
        ([], (-5, None, None, None), PLAIN, (0,)),
        ([], (9, 3, None, None), LOWEST, (1,)),
        ([(5, 5, 1, 2)], None, PLAIN, (0, 1)),
        ([(1, 2, 3, 4)], (9, None, None, None), LOWEST, (0,)),
        ([(1, 2, 3, 4)], (9, 9, 9, 0), LOWEST, (3,)),
        ([(1, 2, 3, 4)], (9, None, None, None), PLAIN, (0,)),
        ([(None, 2, 3, 4)], None, LOWEST, (1,)),
    ],
)
def test_leaders(closed, open_round, rules, expected):
    assert leaders(game_of(closed, open_round, rules)) == expected


@pytest.mark.parametrize(
    ("start", "keys", "shown", "value"),
    [
        (57, "3", "3", 3),
        (57, "sign", "−57", -57),
        (57, "sign 3", "−3", -3),
        (-57, "sign 3", "−3", -3),
        (-57, "sign", "57", 57),
        (57, "sign sign 3", "3", 3),
        (57, "delete 1", "51", 51),
        (-5, "delete", "", None),
        (None, "sign", "−", None),
        (None, "0 0 7", "7", 7),
        (None, "0", "0", 0),
        (None, "4 sign 2", "−42", -42),
        (None, "1 2 plus 7 plus sign 3", "16", 16),
        (None, "1 2 plus 7 plus 3 sign", "16", 16),
        (None, "1 2 plus 7 minus 3 delete delete 0", "82", 82),
        (12, "plus 5", "17", 17),
        (None, "plus 5", "5", 5),
    ],
)
def test_typing(start, keys, shown, value):
    entry = Entry.of(start)
    for key in keys.split():
        entry = entry.press(key)
    assert (entry.shown, entry.value) == (shown, value)


@given(st.lists(st.sampled_from([*"0199999", "sign", "delete", "plus", "minus"]), max_size=120))
def test_any_keys_give_a_score_within_bounds_whose_parts_add_up(keys):
    entry = Entry()
    for key in keys:
        try:
            entry = entry.press(key)
        except Refused:
            continue
        assert abs(entry.value or 0) <= MAX_SCORE
        assert Entry.of(entry.value, entry.kept_sum).value == entry.value


@pytest.mark.parametrize(("text", "key"), [("123456", "7"), ("999999+", "1"), ("1" + "+1" * 19 + "+", "1")])
def test_too_much_is_refused(text, key):
    with pytest.raises(Refused, match="at most"):
        Entry(text, replace=False).press(key)


def test_a_limit_is_checked_on_closed_rounds_only():
    game = game_of(HEARTS[:7], HEARTS[7], TO_100)
    assert not is_over(game)
    game = finalize(game)
    assert (totals(game), eliminated(game), front_runners(game)) == ((63, 101, 48, 48), {1}, (2, 3))
    assert is_over(game)
    assert not is_over(set_score(game, 7, 1, 14))
    assert is_over(set_score(game, 7, 1, 15))


def test_finalizing_a_limit_round_writes_zeros_for_those_in_play():
    game = finalize(game_of([(100, 1, 1, 1)], (None, 5, None, None), PLAY_ON))
    assert game.rows[1].scores == (None, 5, 0, 0)


def test_playing_on_the_last_one_in_wins_and_the_rest_rank_by_how_long_they_lasted():
    assert not is_over(game_of([(100, 0, 0, 0), (None, 150, 0, 99)], rules=PLAY_ON))
    game = game_of([(100, 0, 0, 0), (None, 150, 0, 99), (None, None, 200, 0)], rules=PLAY_ON)
    assert (is_over(game), front_runners(game)) == (True, (3,))
    assert [each.seat for each in ranking(game)] == [3, 2, 1, 0]


def test_when_the_last_go_out_together_the_lowest_of_them_wins():
    game = game_of([(100, 90, 90, 90), (None, 30, 20, 40)], rules=PLAY_ON)
    assert (is_over(game), front_runners(finish(game, (), 0))) == (True, (2,))


def test_targets_and_fixed_rounds():
    target, two = Rules(ending="target", goal=500), Rules(ending="rounds", goal=2)
    assert not is_over(game_of([(499, 0, 0, 0)], (90, 0, 0, 0), target))
    assert is_over(game_of([(500, 510, 0, 0)], rules=target))
    assert not is_over(set_total(game_of([(1, 2, 3, 4)], rules=two), 0, 9))
    assert is_over(game_of([(1, 2, 3, 4)] * 2, rules=two))


def test_an_edited_total_is_an_adjustment_row_above_the_open_round():
    game = set_total(game_of([(10, 0, 0, 0)], (5, None, None, None), TO_100), 0, 12)
    assert [(row.kind, row.scores[0]) for row in game.rows] == [
        ("round", 10),
        ("adjustment", -3),
        ("round", 5),
    ]


def test_the_longest_game():
    with pytest.raises(Refused, match="10,000"):
        finalize(game_of([(1, 1, 1, 1)] * MAX_ROUNDS, (1, 1, 1, 1)))


def test_the_deal_moves_each_round_and_each_game():
    rules = Rules(dealer_mark=True)
    assert [dealer(game_of([(1, 1, 1, 1)] * rounds, rules=rules)) for rounds in range(5)] == [0, 1, 2, 3, 0]
    assert dealer(game_of(rules=rules)._replace(number=2)) == 1
    assert dealer(game_of()) is None


def test_the_deal_passes_over_a_player_who_is_out():
    rules, rounds = PLAY_ON._replace(dealer_mark=True), [(0, 0, 0, 0)] * 5
    assert dealer(game_of(rounds, rules=rules)) == 1
    rounds.append((0, 0, 100, 0))
    assert dealer(game_of(rounds, rules=rules)) == 3
    assert dealer(game_of([*rounds, (0, 0, None, 0)], rules=rules)) == 0


def test_round_sums():
    game = game_of([HEARTS[0], HEARTS[2], (1, 2, 3, 4)], (1, None, None, None), Rules(round_sums=(26, 78)))
    assert [unexpected_sum(game, row) for row in range(4)] == [None, None, 10, None]


def test_a_returning_player_is_the_same_player():
    rivalry, _ = sheet()
    bo = rivalry.players[1]
    assert with_player(without_player(rivalry, bo, remember=True), "BO").players[-1] == bo
    with pytest.raises(Refused, match="already"):
        with_player(rivalry, "ada")


def test_direction_and_ending_never_contradict():
    rivalry, _ = sheet()
    limit = with_rules(rivalry, Rules(ending="limit", goal=100))
    assert limit.rules == TO_100
    assert with_rules(limit, TO_100._replace(lowest_wins=False)).rules == Rules(ending="target", goal=100)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("B", "A", "C"), [2, 1, None]),
        (("A", "X", "C"), [1, 2, None]),
        (("A", "B"), [1, 2]),
        (("A", "B", "C", "D"), [1, 2, None, None]),
        (("B", "C"), [1, 2, None]),
        ((), [1, 2, None]),
    ],
)
def test_changing_named_rows_never_loses_or_misplaces_a_score(names, expected):
    rivalry, game = sheet([(1,) * 4, (2,) * 4], rules=Rules(row_names=("A", "B", "C")))
    game = following(game, rivalry._replace(rules=Rules(row_names=names)))
    assert [row.scores[0] for row in game.rows] == expected
    assert len(game.rules.row_names) == len(expected)


def test_statistics():
    rivalry, game = sheet()
    ada, bo = (player.id for player in rivalry.players[:2])
    results = [((10, 1), [ada]), ((21, 2), [ada, bo]), ((0, 5), [bo]), ((31, None), [ada])]
    history = [
        finish(set_score(set_score(game, 0, 0, one), 0, 1, other), tuple(winners), day)
        for day, ((one, other), winners) in enumerate(results, 1)
    ]
    found = statistics(rivalry, history)
    first, second = found.forms[:2]
    assert (first.won, first.win_percent, first.streak, first.longest_streak) == (3, 75, 1, 2)
    assert (first.best, first.average, second.best, second.average, second.streak) == (31, 16, 5, 3, 0)
    assert (found.games, found.first_played, found.last_played) == (4, 1, 4)
    assert running_totals(game_of(HEARTS[:2]))[1] == [0, 13, 18]


@given(st.text(st.sampled_from("e\0\u0301 \t\x85\u2000") | st.characters()))
def test_a_tidy_name_stays_as_it_is(name):
    assert tidy(tidy(name)) == tidy(name)


def test_names():
    assert tidy("  Zoe\u0308 \t B\x00 ") == "Zoë B"
    assert unused_name("rummy", ["Rummy", "Rummy 2"]) == "rummy 3"
