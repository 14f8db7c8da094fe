import pytest

import isodeck


def is_set(a, b, c):
    return all(sum(digits) % 3 == 0 for digits in zip(a, b, c, strict=True))


def test_a_predicate_is_asked_once_about_each_set_of_cards():
    asked = []

    def counted(a, b, c):
        asked.append((a, b, c))
        return is_set(a, b, c)

    own = isodeck.enumerate(deck="3^3", avoid=counted)
    assert own.rows == isodeck.enumerate(deck="3^3", avoid="set").rows
    ascending = [hand for hand in asked if list(hand) == sorted(hand)]
    assert len(ascending) == len(set(ascending)) == 27 * 26 * 25 // 6
    assert len(asked) < 2.2 * len(ascending)


@pytest.mark.parametrize(
    "is_progression",
    [
        lambda a, b, c: (a[0] + c[0] - 2 * b[0]) % 12 == 0,
        lambda a, b, c: (a[0] + b[0] - 2 * c[0]) % 12 == 0,
        lambda a, b, c: a > c and (a[0] + c[0] - 2 * b[0]) % 12 == 0,
    ],
)
def test_a_predicate_that_minds_the_order_matches_in_any(is_progression):
    assert isodeck.max("cards", deck="12^1", avoid=is_progression).rows[0]["best"] == 4


def test_a_predicate_is_caught_minding_the_order_where_its_ascending_matches_do_not_show_it():
    def is_match(a, b):
        return abs(a[0] - b[0]) == 1 or a[0] - b[0] == 2

    assert isodeck.max("cards", deck="12^1", avoid=is_match).rows[0]["best"] == 4


def test_a_tabulated_pattern_serves_wherever_a_name_does():
    own = isodeck.pattern(lambda *cards: is_set(*cards), "3^2", size=3)
    expected = isodeck.enumerate(deck="3^2", n=6, by="set", where="set>=3")
    assert isodeck.enumerate(deck="3^2", n=6, by=own, where=f"{own}>=3").rows == expected.rows


@pytest.mark.parametrize(
    "generators",
    [
        [[1, 2, 3, 4, 5, 0], [5, 4, 3, 2, 1, 0]],
        [[2, 3, 4, 5, 6, 1], "(2,6)(3,5)"],
        [lambda card: [card[0] % 6 + 1], lambda card: [7 - card[0]]],
    ],
)
def test_generators_and_forbidden_hands_are_lists(generators):
    neighbours = [[i, i % 6 + 1] for i in range(1, 7)]
    table = isodeck.enumerate(deck="points:6", generators=generators, avoid=neighbours)
    assert table.column("classes") == [1, 1, 2, 1]
    assert table.column("hands") == [1, 6, 9, 2]


def test_one_map_needs_no_list_round_it():
    assert isodeck.count(deck="points:4", generators=[1, 2, 3, 0], n=2).rows[0]["classes"] == 2
    negated = isodeck.enumerate(deck="3^2", n=4, symmetry=lambda card: [-d % 3 for d in card])
    assert negated.rows == isodeck.enumerate(deck="3^2", n=4, symmetry="0:021 1:021").rows


@pytest.mark.parametrize(
    ("keywords", "named"),
    [
        ({"generators": [[0, 0, 1, 2, 3, 4, 5, 6, 7]]}, "1 to 9 once"),
        ({"symmetry": [0, 2, 1]}, "1 to 9 once"),
        ({"generators": [lambda card: (3, 3)]}, "no card of 3"),
        ({"avoid": lambda a, b: a == (0, 0)}, "does not preserve"),
        ({"avoid": lambda a, b: False}, "holds for no 2 cards"),
        ({"avoid": lambda a: True}, "2 or more"),
        ({"avoid": [[(0, 0), (0, -1)]]}, "-1"),
        ({"avoid": lambda a, b, c, d: True, "deck": "3^6"}, "calls"),
    ],
)
def test_a_bad_problem_is_refused_with_its_cause(keywords, named):
    with pytest.raises(ValueError, match=named):
        isodeck.enumerate(**{"deck": "3^2", "n": 2, **keywords})


def test_goals_and_blocks_are_functions_too():
    assert isodeck.min("cards", deck="3^4", meet="ball:1>=1").rows[0]["best"] == 9
    assert [row["best"] for row in isodeck.max("set", n=range(5, 8)).rows] == [2, 3, 5]
    assert isodeck.max(is_set, deck="3^2", n=6).rows[0]["bound"] == 3
    assert "Minimize" in str(isodeck.export("cards", sense="min", deck="2^3", meet=["ball:1>=1"]))
