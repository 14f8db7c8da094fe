"""Small random problems and their answers, from the definitions in docs/reference alone.

Nothing here comes from isodeck. A hand or a block is an integer with a bit for each card, and a
family is a frozenset of blocks. Every group is found as all the permutations that keep some
families.
"""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, reduce
from itertools import combinations, permutations, product

DECKS = (
    "2^3 2^4 2^5 3^2 3^3 4^2 2^2x3 2x3^2 3x4 weight:5,2 weight:6,2 weight:6,3 "
    "ag:2,3 ag:2,4 pg:2,2 pg:2,3 pg:2,4 pg:3,2 points:9 points:12"
).split()
MOST_HANDS = 20_000
MOST_BLOCKS = 400
MOST_STEPS = 2_000_000
SIGNS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
EQUATIONS = {"eq:x+y=2z": (1, 1, -2), "eq:x+y=z": (1, 1, -1), "eq:x+y=z+w": (1, 1, -1, -1)}
GF4_PRODUCTS = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def members(hand):
    return [card for card in range(hand.bit_length()) if hand >> card & 1]


def hand_of(cards):
    return sum(1 << card for card in cards)


def distance(first, second):
    return sum(map(operator.ne, first, second))


def orbit(hand, maps):
    found, todo = {hand}, [hand]
    while todo:
        cards = members(todo.pop())
        images = {sum(1 << images[card] for card in cards) for images in maps} - found
        found |= images
        todo += images
    return frozenset(found)


class OutOfReach(Exception):
    """The plain search for a group would take too long."""


class Group:
    """The order and some generators of all the permutations that keep each of the families."""

    def __init__(self, size, families):
        self.size, self.order, self.maps, self.steps = size, 1, [], 0
        self.blocks = [block for family in families for block in family]
        # traces[k] has, for each block, its family, its size and which of the first k cards it has.
        traces = [[64 * i + b.bit_count() for i, family in enumerate(families) for b in family]]
        for card in range(size):
            traces.append(self.refined(traces[-1], card))
        self.wanted = [sorted(trace) for trace in traces]
        for card in reversed(range(size)):
            for image in range(card + 1, size):
                if 1 << image not in orbit(1 << card, self.maps):
                    found = self.completed([*range(card), image], traces[card])
                    self.maps += [found] if found else []
            self.order *= len(orbit(1 << card, self.maps))

    def refined(self, trace, card):
        self.steps += len(self.blocks)
        if self.steps > MOST_STEPS:
            raise OutOfReach
        return [2 * t + (block >> card & 1) for t, block in zip(trace, self.blocks, strict=True)]

    def completed(self, images, trace):
        trace = self.refined(trace, images[-1])
        if sorted(trace) != self.wanted[len(images)]:
            return None
        if len(images) == self.size:
            return images
        unused = (card for card in range(self.size) if card not in images)
        return next(filter(None, (self.completed([*images, card], trace) for card in unused)), None)

    def keeps(self, family):
        return all(
            hand_of(images[card] for card in members(block)) in family
            for images in self.maps
            for block in family
        )


group_keeping = cache(Group)


class Deck:
    """The cards, and by their names the deck's patterns, families of blocks and groups."""

    def __init__(self, name):
        self.name = name
        self.kind, _, rest = name.rpartition(":")
        self.patterns, self.families, self.groups = {}, {}, {}
        self.keeping_distances = self.q = None
        if self.kind == "points":
            self.cards = [(point + 1,) for point in range(int(rest))]
        elif self.kind == "weight":
            self.make_subsets(*map(int, rest.split(",")))
        elif self.kind:
            self.make_space(*map(int, rest.split(",")))
        else:
            parts = [part.partition("^") for part in name.split("x")]
            self.make_strings([int(k) for k, _, d in parts for _ in range(int(d or 1))])
        self.size = len(self.cards)
        self.words = ["".join(map(str, card)) for card in self.cards]

    def make_subsets(self, points, weight):
        self.cards = [card for card in product((0, 1), repeat=points) if sum(card) == weight]
        for t in range(1, weight):
            self.families[f"subset:{t}"] = frozenset(
                self.having(places, [1] * t) for places in combinations(range(points), t)
            )
        self.groups["attributes"] = (self.families["subset:1"],)
        self.add_distances(self.families["subset:1"], radius=2)

    def make_space(self, dimension, q):
        if self.kind == "ag":
            self.cards = list(product(range(q), repeat=dimension))
        else:
            vectors = product(range(q), repeat=dimension + 1)
            self.cards = [card for card in vectors if next(filter(None, card), 0) == 1]
        self.add_geometry(q)
        self.groups["collineations"] = (self.families["line"],)

    def make_strings(self, values):
        self.cards = list(product(*map(range, values)))
        attributes, k = range(len(values)), values[0]
        for t in range(1, len(values)):
            self.families[f"values:{t}"] = frozenset(
                self.having(places, [card[place] for place in places])
                for places in combinations(attributes, t)
                for card in self.cards
            )
        self.families["gridline"] = self.lines(is_on_grid_line)
        self.groups["wreath"] = (self.families["values:1"],)
        self.groups["attributes"] = tuple(
            frozenset(self.having([place], [value]) for place in attributes) - {0}
            for value in range(max(values))
        )
        self.add_distances(self.families["values:1"], radius=1)
        self.add_pattern("stun", 3, lambda digits: len(set(digits)) == 2)
        if "x" in self.name:
            return
        if k >= 3:
            self.add_pattern("set", k, lambda digits: len(set(digits)) in (1, k))
        if k in (2, 4):
            self.add_pattern("quad", 4, lambda digits: reduce(operator.xor, digits) == 0)
        if k in (2, 3):
            self.add_geometry(k)
        self.groups["affine"] = (self.patterns["set" if k == 3 else "quad"],)
        for name, factors in EQUATIONS.items():
            if len(self.cards) ** len(factors) < 70_000:
                self.patterns[name] = self.subsets(len(factors), solves(factors, k))

    def add_distances(self, keeping, radius):
        self.keeping_distances = keeping
        for r in 2, 3:
            self.patterns[f"closer:{r}"] = self.subsets(2, lambda two, r=r: distance(*two) < r)
        self.families[f"ball:{radius}"] = frozenset(
            self.where(lambda card, centre=centre: distance(card, centre) <= radius)
            for centre in self.cards
        )

    def add_geometry(self, q):
        self.q = q
        self.vectors = [card if self.kind == "pg" else (*card, 1) for card in self.cards]
        self.families["hyperplane"] = frozenset(
            hand_of(i for i, vector in enumerate(self.vectors) if self.dot(form, vector) == 0)
            for form in product(range(q), repeat=len(self.vectors[0]))
        ) - {0, 2 ** len(self.cards) - 1}
        pairs = combinations(range(len(self.cards)), 2)
        lines = self.families["line"] = frozenset(self.span(hand_of(pair)) for pair in pairs)
        for r in range(3, min(lines).bit_count() + 1):
            self.patterns["collinear" if r == 3 else f"collinear:{r}"] = frozenset(
                hand_of(cards) for line in lines for cards in combinations(members(line), r)
            )

    def dot(self, form, vector):
        if self.q == 4:
            terms = (GF4_PRODUCTS[a][b] for a, b in zip(form, vector, strict=True))
            return reduce(operator.xor, terms)
        return sum(map(operator.mul, form, vector)) % self.q

    def span(self, hand):
        around = (plane for plane in self.families["hyperplane"] if plane & hand == hand)
        return reduce(operator.and_, around, 2 ** len(self.cards) - 1)

    def where(self, holds):
        return hand_of(i for i, card in enumerate(self.cards) if holds(card))

    def having(self, places, digits):
        return self.where(lambda card: [card[place] for place in places] == digits)

    def lines(self, is_on_line):
        return frozenset(
            self.where(lambda card, two=two: is_on_line(*two, card))
            for two in combinations(self.cards, 2)
        )

    def subsets(self, size, holds):
        return frozenset(
            hand_of(numbers)
            for numbers in combinations(range(len(self.cards)), size)
            if holds([self.cards[number] for number in numbers])
        )

    def add_pattern(self, name, size, holds):
        self.patterns[name] = self.subsets(size, lambda hand: all(map(holds, columns(hand))))

    def text(self, hand):
        return " ".join(self.words[card] for card in members(hand))

    def read(self, text):
        return hand_of(self.words.index(word) for word in text.replace("[]", "").split())

    def least_distance(self, hand):
        pairs = combinations([self.cards[card] for card in members(hand)], 2)
        return min((distance(*pair) for pair in pairs), default=math.inf)

    def radius(self, hand):
        held = [self.cards[card] for card in members(hand)]
        return max(min((distance(a, b) for b in held), default=math.inf) for a in self.cards)

    def rank(self, hand):
        spanned, steps = 0, 0
        while outside := hand & ~spanned:
            spanned, steps = self.span(spanned | outside & -outside), steps + 1
        return max(steps - 1, 0)


deck_named = cache(Deck)


def columns(cards):
    return zip(*cards, strict=True)


def is_on_grid_line(first, second, card):
    steps = [(b - a, c - a) for a, b, c in columns((first, second, card))]
    return all(u * y == v * x for (u, v), (x, y) in combinations(steps, 2))


def solves(factors, k):
    return lambda hand: any(
        all(sum(map(operator.mul, factors, digits)) % k == 0 for digits in columns(order))
        for order in permutations(hand)
    )


@dataclass
class Measure:
    """A pattern or a statistic, with a family whose symmetries keep it."""

    name: str
    of: Callable[[int], float]
    family: frozenset | None


class Problem:
    """A command's `words`, and the classes that it asks about.

    `kept` has one hand of each class that meets the conditions, and `classes` takes a hand to all
    the hands of its class. Files go into `folder`.
    """

    def __init__(self, random, folder, command, certified):
        self.random, self.folder, self.certified = random, folder, certified
        self.deck = deck = deck_named(random.choice(DECKS))
        self.words = [command, "--deck", deck.name]
        self.structure, self.ceilings = [], []
        self.is_goal = command != "enumerate"
        self.draw_group()
        self.draw_ceilings()
        floor = self.draw_family() if self.chance(0.4 if self.ceilings else 0.7) else None
        filters = [] if certified else [self.draw_measure() for _ in range(self.few(0.4))]
        self.by = self.goal = None
        if not certified and self.chance(0.5):
            self.by = None if self.is_goal else self.draw_measure()
            self.goal = self.counter(*self.draw_pattern()) if self.is_goal else None
        if self.is_goal:
            self.words.insert(1, self.goal.name if self.goal else "cards")
        if self.by:
            self.words += ["--by", self.by.name]
        if not self.structure and self.named is None:
            self.words += ["--avoid", self.add_avoided()]
        self.draw_restrictions()
        self.find_classes()
        self.draw_sizes(needed=floor is not None or not self.ceilings or self.goal is not None)
        if self.ceilings and not certified and self.chance(0.3):
            self.words.append("--maximal")
            self.kept = [hand for hand in self.kept if not self.open_cards(hand)]
        if floor:
            self.draw_floor(*floor)
        for measure in filters:
            self.draw_condition(measure)

    def chance(self, probability):
        return self.random.random() < probability

    def few(self, probability):
        return sum(self.chance(probability / tries) for tries in (1, 2))

    def some_cards(self, count, among):
        return hand_of(self.random.sample(members(among), count))

    def draw_group(self):
        """`named` has the families that define the group, unless the problem defines it."""
        deck = self.deck
        name = self.random.choice(["auto", self.random.choice([*deck.groups] or ["auto"])])
        self.named = deck.groups.get(name)
        if name != "auto" or not self.is_goal or self.chance(0.3):
            self.words += ["--group", name]

    def is_usable(self, family):
        is_kept = self.named is None or group_keeping(self.deck.size, self.named).keeps(family)
        return 0 < len(family) <= MOST_BLOCKS and is_kept

    def draw_orbit(self, families):
        while True:
            model = self.some_cards(self.random.choice([2, 3, 3, 4]), 2**self.deck.size - 1)
            family = orbit(model, group_keeping(self.deck.size, families).maps)
            if len(family) <= MOST_BLOCKS or model.bit_count() == 2:
                return self.deck.text(model), family

    def draw_file(self):
        size = self.deck.size
        if self.named:
            family = self.draw_orbit(self.named)[1]
        else:
            maps = [self.random.sample(range(size), size)]
            models = [self.some_cards(self.random.randint(2, 4), 2**size - 1) for _ in range(3)]
            family = frozenset().union(*(orbit(model, maps) for model in models))
        path = self.folder / f"blocks{len(list(self.folder.glob('blocks*')))}.txt"
        path.write_text("".join(self.deck.text(block) + "\n" for block in sorted(family)))
        return f"file:{path.name}", family

    def draw_pattern(self, refused_by_checker=("eq:",)):
        deck = self.deck
        usable = [
            (name, family)
            for name, family in deck.patterns.items()
            if self.is_usable(family)
            and not (self.certified and name.startswith(refused_by_checker))
        ]
        if self.named and not self.certified and self.chance(0.15):
            model, family = self.draw_orbit(self.named)
            usable = [(f"orbit:{model}", family)]
        return self.random.choice(usable) if usable and self.chance(0.8) else self.draw_file()

    def draw_family(self):
        usable = [item for item in self.deck.families.items() if self.is_usable(item[1])]
        if usable and self.chance(0.8):
            name, family = self.random.choice(usable)
        else:
            name, family = self.draw_pattern(refused_by_checker=("eq:", "collinear"))
        self.structure.append(family)
        return name, family

    def counter(self, name, family):
        self.structure.append(family)
        return Measure(name, lambda hand: sum(match & hand == match for match in family), family)

    def draw_measure(self):
        deck = self.deck
        statistics = [
            Measure("distance", deck.least_distance, deck.keeping_distances),
            Measure("radius", deck.radius, deck.keeping_distances),
            Measure("rank", deck.rank, deck.families.get("hyperplane")),
        ]
        usable = [each for each in statistics if each.family and self.is_usable(each.family)]
        if self.chance(0.15) and (self.named or not self.is_goal):
            return Measure("stabiliser", self.stabiliser, None)
        if not usable or self.chance(0.65):
            return self.counter(*self.draw_pattern())
        measure = self.random.choice(usable)
        self.structure.append(measure.family)
        return measure

    def add_avoided(self):
        name, family = self.draw_pattern()
        self.structure.append(family)
        self.ceilings += [(match, match.bit_count() - 1) for match in family]
        return name

    def draw_ceilings(self):
        if self.chance(0.45):
            self.words += ["--avoid", self.add_avoided()]
        for _ in range(self.few(0.4)):
            name, family = self.draw_family()
            most = self.random.randint(1, max(1, max(map(int.bit_count, family)) - 1))
            self.words += ["--meet", self.random.choice([f"{name}<={most}", f"{name}<{most + 1}"])]
            self.ceilings += [(block, most) for block in family]

    def draw_restrictions(self):
        size = self.deck.size
        self.given, self.within = 0, 2**size - 1
        if not self.certified and self.chance(0.25):
            self.within = self.some_cards(size - self.random.randint(1, size // 2), self.within)
            self.words += ["--within", self.deck.text(self.within)]
        if not self.certified and self.chance(0.25):
            for _ in range(self.random.randint(1, 3)):
                if self.open_cards(self.given):
                    self.given |= self.some_cards(1, self.open_cards(self.given))
            self.words += ["--containing", self.deck.text(self.given)]

    def open_cards(self, hand):
        full = (block for block, most in self.ceilings if (block & hand).bit_count() >= most)
        return self.within & ~reduce(operator.or_, full, hand)

    def stabiliser(self, hand):
        return self.group.order // len(self.classes[hand])

    def find_classes(self):
        """Adds cards, or takes them away, while the hands are few enough."""
        restrictions = frozenset([self.given]), frozenset([self.within])
        self.group = group_keeping(self.deck.size, (*(self.named or self.structure), *restrictions))
        self.shrinks = shrinks = not self.ceilings and self.chance(0.5)
        level = [self.within if shrinks else self.given]
        self.classes, self.kept = {level[0]: frozenset(level)}, []
        while level and len(self.classes) <= MOST_HANDS:
            self.kept += level
            parents, level = level, []
            for parent in parents:
                for card in members(parent & ~self.given if shrinks else self.open_cards(parent)):
                    hand = parent ^ 1 << card
                    if hand not in self.classes and len(self.classes) <= MOST_HANDS:
                        hands = orbit(hand, self.group.maps)
                        self.classes |= dict.fromkeys(hands, hands)
                        level.append(hand)
        self.has_every_size = not level

    def draw_sizes(self, needed):
        sizes = sorted({hand.bit_count() for hand in self.kept})
        self.sizes = range(self.deck.size + 1)
        if self.has_every_size and not needed and self.chance(0.7):
            return
        most = min(sizes[-1] + self.has_every_size, self.deck.size)
        least = self.random.choice(sizes)
        if self.goal:
            least = max(least, self.random.choice(sizes))
            most = min(most, least + self.few(0.3))
        self.sizes = range(least, most + 1)
        self.words += ["-n", f"{least}..{most}"]
        self.kept = [hand for hand in self.kept if hand.bit_count() in self.sizes]

    def draw_floor(self, name, family):
        """Some hand meets the floor, unless no hand meets every block."""

        def shares(hand):
            return {(block & hand).bit_count() for block in family}

        least = self.random.randint(1, max([1, *(min(shares(hand)) for hand in self.kept)]))
        # An exact share is a ceiling too. That changes which hands are maximal, and may make an
        # engine reach the large hands through all the small ones.
        may_be_exact = "--maximal" not in self.words and not self.shrinks
        is_exact = may_be_exact and any(shares(hand) == {least} for hand in self.kept)
        sign = "=" if is_exact and self.chance(0.5) else ">="
        self.words += ["--meet", f"{name}{sign}{least}"]
        self.kept = [h for h in self.kept if all(SIGNS[sign](s, least) for s in shares(h))]

    def draw_condition(self, measure):
        """The bound is some hand's value, and often an extreme one, which isodeck may restate."""
        values = sorted({measure.of(hand) for hand in self.kept} - {math.inf}) or [1]
        sign, bound = self.random.choice(
            [
                (self.random.choice([*SIGNS]), self.random.choice(values)),
                (self.random.choice(["<=", "="]), self.random.choice(values[:2])),
                (self.random.choice([">=", "="]), self.random.choice(values[-2:])),
            ]
        )
        self.words += ["--where", f"{measure.name}{sign}{bound}"]
        self.kept = [hand for hand in self.kept if SIGNS[sign](measure.of(hand), bound)]


def draw_problem(random, folder, command, certified):
    while True:
        with suppress(OutOfReach):
            return Problem(random, folder, command, certified)
