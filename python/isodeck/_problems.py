"""Spells a user's own pattern or group, given as lists or functions, in the solver's text."""

import inspect
import itertools
import math
import operator
import os
import random
import string
from collections.abc import Callable, Iterable
from typing import Any

from . import _core
from ._types import Card

_DIGITS = string.digits + string.ascii_lowercase
# About a minute of a quick predicate.
_MOST_TRIALS = 100_000_000
# As for file:PATH.
_MOST_LISTED_CARDS = 2_000_000
_REORDERED_SETS = 10_000


def cards(deck: str = "set") -> list[Card]:
    """The deck's cards in lexicographic order, which is that of their numbers."""
    return _core.cards(deck)


def pattern(
    matches: Callable[..., object] | Iterable[Any],
    deck: str = "set",
    *,
    size: int | None = None,
    name: str = "own",
) -> str:
    """Tabulates a pattern once, as text that any option for a pattern takes.

    `matches` is a list of hands, or a predicate on `size` cards. By default that is the number of
    its parameters. It is asked once about each set of cards, and in other orders about every
    match and a sample of the other sets. If the order matters to it, a set is a match if it holds
    in some order.
    """
    if not name.replace("_", "").replace("-", "").isalnum():
        raise ValueError(f"the name {name!r} is not allowed: use letters, digits, - and _")
    hands = _tabulate(matches, deck, size) if callable(matches) else matches
    spelt = (
        hand if isinstance(hand, str) else " ".join(_card_text(card, deck) for card in hand)
        for hand in hands
    )
    return f"file:{name}={';'.join(spelt)}"


def _tabulate(
    predicate: Callable[..., object], deck: str, size: int | None
) -> list[tuple[Card, ...]]:
    if size is None:
        parameters = inspect.signature(predicate).parameters.values()
        size = sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)
    if size < 2:
        raise ValueError(
            f"a predicate on {size} cards is not allowed: "
            "use 2 or more, or say size= in isodeck.pattern"
        )
    all_cards = cards(deck)
    hands = _matching_sets(predicate, all_cards, size, 1)
    if not hands or _depends_on_order(predicate, hands, all_cards):

        def in_some_order(*hand: Card) -> bool:
            return any(predicate(*order) for order in itertools.permutations(hand))

        hands = _matching_sets(in_some_order, all_cards, size, math.factorial(size))
    if not hands:
        raise ValueError(f"the predicate holds for no {size} cards of {deck}: leave it out")
    return hands


def _depends_on_order(
    predicate: Callable[..., object], matches: list[tuple[Card, ...]], all_cards: list[Card]
) -> bool:
    if not all(
        predicate(*order)
        for match in matches
        for order in (match[::-1], match[1:] + match[:1], match[1::-1] + match[2:])
    ):
        return True
    size = len(matches[0])
    known = set(matches)
    dealer = random.Random(1)
    deals = min(_REORDERED_SETS, math.comb(len(all_cards), size))
    hands = (dealer.sample(all_cards, size) for _ in range(deals))
    return any(
        predicate(*hand)
        for hand in hands
        if hand != sorted(hand) and tuple(sorted(hand)) not in known
    )


def _matching_sets(
    predicate: Callable[..., object], all_cards: list[Card], size: int, orders: int
) -> list[tuple[Card, ...]]:
    trials = math.comb(len(all_cards), size) * orders
    if trials > _MOST_TRIALS:
        why = "" if orders == 1 else ", since it must be asked in every order"
        raise ValueError(
            f"a predicate on {size} of {len(all_cards)} cards needs {trials} calls{why}: "
            f"at most {_MOST_TRIALS} are allowed"
        )
    found = (hand for hand in itertools.combinations(all_cards, size) if predicate(*hand))
    hands = list(itertools.islice(found, _MOST_LISTED_CARDS // size + 1))
    if len(hands) * size > _MOST_LISTED_CARDS:
        raise ValueError(
            f"the predicate holds too often: "
            f"at most {_MOST_LISTED_CARDS} cards in all are allowed"
        )
    return hands


def _card_text(card: Any, deck: str) -> str:
    if isinstance(card, str):
        return card
    digits = [operator.index(digit) for digit in (card if isinstance(card, Iterable) else [card])]
    if deck.startswith("points:") and len(digits) == 1:
        return str(digits[0])
    if min(digits, default=0) < 0:
        raise ValueError(f"the card {card!r} is not allowed on the deck {deck}: digits run from 0")
    if max(digits, default=0) >= len(_DIGITS):
        return ":".join(map(str, digits))
    return "".join(_DIGITS[digit] for digit in digits)


def nested_text(value: Any) -> str:
    """Lists of whole numbers, to any depth, in brackets. None is an empty cell of a grid."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode().strip()  # graph6, as NetworkX gives it
    if isinstance(value, Iterable):
        return f"[{', '.join(map(nested_text, value))}]"
    if value is None or (isinstance(value, float) and value.is_integer()):
        return str(value)
    try:
        return str(operator.index(value))
    except TypeError:
        raise ValueError(
            f"{value!r} is not allowed in a hand or a map: use whole numbers"
        ) from None


def map_text(value: Any, deck: str) -> str:
    if isinstance(value, str | os.PathLike):
        return str(value)
    if not callable(value):
        return nested_text(value)
    numbers = {card: number for number, card in enumerate(cards(deck))}
    images = [tuple(value(card)) for card in numbers]
    for card, image in zip(numbers, images, strict=True):
        if image not in numbers:
            raise ValueError(f"the map takes {card} to {image}, which is no card of {deck}")
    return nested_text(numbers[image] for image in images)
