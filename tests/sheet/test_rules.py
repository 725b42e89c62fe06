import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkscore.games.errors import Refused
from inkscore.games.figures import MAX_SCORE
from inkscore.games.names import tidy, unused_name
from inkscore.games.people import side_of, team_of
from inkscore.games.sheet.cells import unexpected_sum
from inkscore.games.sheet.deal import dealer
from inkscore.games.sheet.endings import front_runners, is_over, leaders, ranking
from inkscore.games.sheet.model import MAX_ROUNDS, Formula, Row, RowSpec, Rules, Spot
from inkscore.games.sheet.moves import finalize, finish, reseat, resume, set_figure, set_total
from inkscore.games.sheet.rules import following, settled
from inkscore.games.sheet.totals import eliminated, totals, totals_through
from inkscore.views.sheet import lines
from inkscore.views.short_names import short_names
from tests.sheet.games import (
    FOUR,
    HEARTS,
    LOWEST,
    PLAIN,
    TO_100,
    hundredths,
    named,
    person,
    points_of,
    scores,
    sheet,
)

PLAY_ON = TO_100._replace(play_on=True)
a_score = st.none() | st.integers(-MAX_SCORE, MAX_SCORE).map(lambda score: score / 100)
some_rounds = st.lists(st.tuples(*[a_score] * 4), min_size=1, max_size=70)


def game_of(*arguments, **options):
    return sheet(*arguments, **options)[1]


def set_score(game, row, seat, points):
    return set_figure(game, Spot(row, seat), *hundredths([points]))


def dealing(game):
    return (found := dealer(game)) and found.seat


@given(some_rounds, st.data())
def test_every_total_is_its_column_and_a_blank_column_has_none(rounds, data):
    game = game_of(rounds)
    for _ in range(3):
        count = data.draw(st.integers(0, len(rounds)))
        columns = [
            [round(row[seat] * 100) for row in rounds[:count] if row[seat] is not None] for seat in range(4)
        ]
        assert totals_through(game, count) == tuple(sum(column) if column else None for column in columns)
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


def test_a_limit_is_checked_on_closed_rounds_only():
    game = game_of(HEARTS[:7], HEARTS[7], TO_100)
    assert not is_over(game)
    game = finalize(game)
    assert (points_of(game), eliminated(game), front_runners(game)) == ((63, 101, 48, 48), {1}, (2, 3))
    assert is_over(game)
    assert not is_over(set_score(game, 7, 1, 14))
    assert is_over(set_score(game, 7, 1, 15))


def test_finalizing_a_limit_round_writes_zeros_for_those_in_play():
    game = finalize(game_of([(100, 1, 1, 1)], (None, 5, None, None), PLAY_ON))
    assert scores(game)[1] == (None, 5, 0, 0)


def test_playing_on_the_last_one_in_wins_and_the_rest_rank_by_how_long_they_lasted():
    assert not is_over(game_of([(100, 0, 0, 0), (None, 150, 0, 99)], rules=PLAY_ON))
    game = game_of([(100, 0, 0, 0), (None, 150, 0, 99), (None, None, 200, 0)], rules=PLAY_ON)
    assert (is_over(game), front_runners(game)) == (True, (3,))
    assert [place.seat for place in ranking(game)] == [3, 2, 1, 0]


def test_when_the_last_go_out_together_the_lowest_of_them_wins():
    game = game_of([(100, 90, 90, 90), (None, 30, 20, 40)], rules=PLAY_ON)
    assert (is_over(game), front_runners(finish(game, (), 0))) == (True, (2,))


def test_targets_and_fixed_rounds():
    target, two = Rules(ending="target", goal=500_00), Rules(ending="rounds", round_count=2)
    assert not is_over(game_of([(499, 0, 0, 0)], (90, 0, 0, 0), target))
    assert is_over(game_of([(500, 510, 0, 0)], rules=target))
    assert not is_over(set_total(game_of([(1, 2, 3, 4)], rules=two), 0, 9_00))
    assert is_over(game_of([(1, 2, 3, 4)] * 2, rules=two))


def test_an_edited_total_is_an_adjustment_row_above_the_open_round():
    game = set_total(game_of([(10, 0, 0, 0)], (5, None, None, None), TO_100), 0, 12_00)
    assert [(row.kind, row.scores[0] / 100) for row in game.rows] == [
        ("round", 10),
        ("adjustment", -3),
        ("round", 5),
    ]


def test_the_longest_game():
    with pytest.raises(Refused, match="10,000"):
        finalize(game_of([(1, 1, 1, 1)] * MAX_ROUNDS, (1, 1, 1, 1)))


def test_no_score_goes_into_a_round_past_the_last():
    full = finalize(game_of([(1, 1, 1, 1)] * (MAX_ROUNDS - 1), (1, 1, 1, 1)))
    with pytest.raises(Refused, match="10,000"):
        set_score(full, MAX_ROUNDS, 0, 1)
    assert len(finish(resume(finish(full, (), 0)), (), 0).rows) == MAX_ROUNDS


@pytest.mark.parametrize("rounds", range(1, 9))
def test_the_deal_stays_where_it_is_when_someone_joins_or_moves(rounds):
    game = game_of([(1, 1, 1, 1)] * rounds, (1, None, None, None), Rules(dealer_mark=True))
    for sides in ((*game.sides, side_of(person("Eli"))), game.sides[::-1]):
        assert dealer(reseat(game, sides)).id == dealer(game).id


def test_when_the_dealer_leaves_the_next_one_deals():
    game = game_of([(1, 1, 1, 1)], rules=Rules(dealer_mark=True))
    assert dealer(reseat(game, (game.sides[0], *game.sides[2:]))).id == person("Cy").id


def test_the_deal_goes_round_the_people_of_two_teams():
    ada, bo, cy, dee = map(person, FOUR)
    game = game_of(rules=Rules(dealer_mark=True), names=FOUR[:2])
    game, dealers = game._replace(sides=(team_of([ada, cy]), team_of([bo, dee]))), []
    for row in range(5):
        dealers.append(dealer(game).id)
        game = finalize(set_score(game, row, 0, 1))
    assert dealers == [ada.id, bo.id, cy.id, dee.id, ada.id]


def test_the_deal_moves_each_round_and_each_game():
    rules = Rules(dealer_mark=True)
    assert [dealing(game_of([(1, 1, 1, 1)] * rounds, rules=rules)) for rounds in range(5)] == [0, 1, 2, 3, 0]
    assert dealing(game_of(rules=rules)._replace(number=2)) == 1
    assert dealing(game_of()) is None


def test_the_deal_passes_over_a_player_who_is_out():
    rules, rounds = PLAY_ON._replace(dealer_mark=True), [(0, 0, 0, 0)] * 5
    assert dealing(game_of(rounds, rules=rules)) == 1
    rounds.append((0, 0, 100, 0))
    assert dealing(game_of(rounds, rules=rules)) == 3
    assert dealing(game_of([*rounds, (0, 0, None, 0)], rules=rules)) == 0


def test_round_sums():
    game = game_of(
        [HEARTS[0], HEARTS[2], (1, 2, 3, 4)], (1, None, None, None), Rules(round_sums=(26_00, 78_00))
    )
    assert [unexpected_sum(game, row) for row in range(4)] == [None, None, 10_00, None]


def test_direction_and_ending_never_contradict():
    assert settled(PLAIN, Rules(ending="limit", goal=100_00)) == TO_100
    assert settled(TO_100, TO_100._replace(lowest_wins=False)) == Rules(ending="target", goal=100_00)


A, B, C, D = named("A", "B", "C", "D")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ((B, A, C), [("B", 2), ("A", 1), ("C", None)]),
        ((A, B._replace(name="X"), C), [("A", 1), ("X", 2), ("C", None)]),
        ((A, B), [("A", 1), ("B", 2)]),
        ((A, B, D), [("A", 1), ("B", 2), ("D", None)]),
        # These would lose a score, so they wait for the next game.
        ((A, D, C), [("A", 1), ("B", 2), ("C", None)]),
        ((A, B._replace(formula=Formula("subtotal")), C), [("A", 1), ("B", 2), ("C", None)]),
        ((), [("A", 1), ("B", 2), ("C", None)]),
    ],
)
def test_changing_named_rows_never_loses_or_misplaces_a_score(rows, expected):
    rivalry, game, *_ = sheet([(1,) * 4, (2,) * 4], rules=Rules(rows=(A, B, C)))
    game = following(game, rivalry._replace(rules=Rules(rows=rows)))
    assert [(line.label, row[0]) for line, row in zip(lines(game), scores(game), strict=True)] == expected


def test_a_row_that_takes_the_place_of_a_removed_one_does_not_get_its_scores():
    rivalry, game, *_ = sheet(
        [(5, 6), (26, 13)], rules=Rules(rows=named("Military", "Science")), names=FOUR[:2]
    )
    for rows in (named("Military"), named("Military", "Cities")):
        game = following(game, rivalry._replace(rules=Rules(rows=rows)))
    assert [(line.label, line.cells[0].points) for line in lines(game)] == [
        ("Military", "5"),
        ("Science", "26"),
    ]


def test_named_rows_move_past_a_start_row_with_their_scores():
    rivalry, game, *_ = sheet([(1,) * 4, (2,) * 4], rules=Rules(rows=(A, B)))
    game = game._replace(rows=(Row((9_00,) * 4, "start"), *game.rows))
    game = following(game, rivalry._replace(rules=Rules(rows=(B, A))))
    assert {line.label: line.cells[0].points for line in lines(game)} == {"Start": "9", "A": "1", "B": "2"}


def test_a_bonus_needs_its_subtotal_above_it():
    upper = RowSpec("upper", "Upper", Formula("subtotal"))
    bonus = RowSpec("bonus", "Bonus", Formula("bonus", "upper", 63_00, 35_00))
    sound = Rules(rows=(A, upper, bonus))
    for rows in ((A, bonus), (A, bonus, upper), (A, upper._replace(formula=None), bonus)):
        with pytest.raises(Refused, match="Bonus needs Upper"):
            settled(sound, Rules(rows=rows))


def test_a_count_that_would_give_a_third_decimal_is_refused():
    game = game_of(rules=Rules(rows=(RowSpec("coins", "Coins", Formula("times", points=25)),)))
    assert points_of(set_figure(game, Spot(0, 0), 7_00))[0] == 1.75
    with pytest.raises(Refused, match="two decimals"):
        set_figure(game, Spot(0, 0), 50)


def test_a_bust_follows_the_corrections_above_it():
    game = game_of([(461, 0), (60, 0)], rules=Rules(ending="target", goal=501_00, exact=True), names=FOUR[:2])
    assert (points_of(game)[0], is_over(game)) == (461, False)
    assert (points_of(corrected := set_score(game, 0, 0, 441))[0], is_over(corrected)) == (501, True)


def test_turn_by_turn_the_first_to_the_target_wins_whatever_follows():
    rules = Rules(ending="target", goal=121_00, by_turns=True)
    assert front_runners(game_of([(100, 121), (40, None)], rules=rules, names=FOUR[:2])) == (1,)
    assert front_runners(game_of([(121, 130)], rules=rules, names=FOUR[:2])) == (0, 1)


@given(st.text(st.sampled_from("e\0\u0301 \t\x85\u2000") | st.characters()))
def test_a_tidy_name_stays_as_it_is(name):
    assert tidy(tidy(name)) == tidy(name)


def test_names():
    assert tidy("  Zoe\u0308 \t B\x00 ") == "Zoë B"
    assert unused_name("rummy", ["Rummy", "Rummy 2"]) == "rummy 3"


@given(
    st.lists(
        st.text("abAB 12", min_size=1, max_size=14).map(str.strip).filter(bool), unique=True, max_size=30
    ),
    st.integers(4, 9),
)
def test_shortened_names_fit_and_stay_distinct(names, room):
    labels = short_names(names, lambda _, text: len(text) <= room)
    assert len(set(labels)) == len(names)
    assert all(len(label) <= room for label in labels)


def test_shortened_names_keep_what_tells_them_apart():
    names = "Christina", "Christopher", "Bartholomew", "Quiz team 1", "Quiz team 12", "Bo"
    assert short_names(names, lambda _, text: len(text) <= 6) == [
        "Chri…a",
        "Chri…r",
        "Barth…",
        "Quiz…1",
        "Qui…12",
        "Bo",
    ]
