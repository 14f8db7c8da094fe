#include "deck/blocks/families.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/text.hpp"
#include "deck/geometry.hpp"
#include "deck/patterns/match_finder.hpp"
#include "deck/patterns/matches.hpp"

namespace isodeck {
namespace {

constexpr int kMostCardsWithBlocks = 1 << 20;

// Gathers one family's blocks, within the limits.
class BlockLister {
 public:
  BlockLister(Deck of_deck, std::string name, const Control* control, int most = kMostBlocks)
      : deck(of_deck), name_(std::move(name)), control_(control), most_(most) {
    if (deck.size() <= kMostCardsWithBlocks) return;
    throw TooManyBlocks("the deck {} is too large for the blocks {}: at most {} cards are allowed",
                        deck.name(), name_, kMostCardsWithBlocks);
  }

  void require(bool holds, std::string_view need) const {
    if (!holds)
      throw InputError("the blocks {} have no meaning on {}: {}", name_, deck.name(), need);
  }
  // Refuses, before the work, so many blocks with so many cards in all, or so many nanoseconds.
  void expect(const mpz_class& blocks, const mpz_class& cards, const mpz_class& steps = 0) const {
    constexpr double kMostStepsPerBlock = 2500;
    if (blocks <= most_ && cards <= kMostCardsInBlocks && steps <= kMostStepsPerBlock * most_)
      return;
    throw TooManyBlocks(
        "the blocks {} of {} are too many to list: at most {} are allowed, with {} cards in all",
        name_, deck.name(), most_, kMostCardsInBlocks);
  }
  void add(std::span<const int> block) {
    if (control_ != nullptr) control_->throw_if_stopped();
    if (block.empty()) return;
    sorted_.assign(block.begin(), block.end());
    std::ranges::sort(sorted_);
    listed_.add(sorted_);
    if (listed_.size() > most_ || listed_.total() > kMostCardsInBlocks)
      expect(listed_.size(), listed_.total());
  }
  std::shared_ptr<BlockFamily> family(const std::string& text) const {
    return std::make_shared<BlockFamily>(deck, name_, text, listed_);
  }

  Deck deck;
  int argument = 0;
  int fewest_cards = 0;

 private:
  std::string name_;
  const Control* control_;
  int most_;
  SetList listed_;
  std::vector<int> sorted_;
};

// Visits each ascending choice of so many of the items.
void for_each_choice(std::span<const int> items, int wanted, std::vector<int>& chosen,
                     const std::function<void()>& visit) {
  if (wanted == 0) return visit();
  for (size_t i = 0; i + wanted <= items.size(); ++i) {
    chosen.push_back(items[i]);
    for_each_choice(items.subspan(i + 1), wanted - 1, chosen, visit);
    chosen.pop_back();
  }
}

void add_neighbours(const DenseDeck& dense, int card, int from, int changes,
                    std::vector<int>& ball) {
  ball.push_back(card);
  for (int a = from; changes > 0 && a < dense.deck().attributes; ++a) {
    const int own = dense.digit(card, a);
    for (int value = 0; value < dense.deck().values_of(a); ++value) {
      if (value != own)
        add_neighbours(dense, card + (value - own) * dense.place(a), a + 1, changes - 1, ball);
    }
  }
}

// The wreath group is transitive, so all the balls are as large as the first.
void list_balls(BlockLister& lister) {
  lister.require(lister.deck.has_attributes(), "they need cards that have distances");
  const DenseDeck dense(lister.deck);
  const bool is_scanned = !lister.deck.has_every_string();
  if (is_scanned)
    lister.expect(0, 0, mpz_class(dense.size()) * dense.size() * lister.deck.attributes);
  const Hand cards = is_scanned ? dense.all_cards() : Hand();
  std::vector<int> ball;
  for (int centre = 0; centre < dense.size(); ++centre) {
    ball.clear();
    if (!is_scanned) add_neighbours(dense, centre, 0, lister.argument, ball);
    for (int card = 0; is_scanned && card < dense.size(); ++card) {
      if (distance(cards[centre], cards[card]) <= lister.argument) ball.push_back(card);
    }
    if (centre == 0) lister.expect(dense.size(), mpz_class(dense.size()) * ball.size());
    lister.add(ball);
  }
}

Geometry geometry_for(const BlockLister& lister) {
  lister.require(Geometry::exists_on(lister.deck), "use ag:D,Q, pg:D,Q, or K^D with a prime K");
  return Geometry(lister.deck);
}

void list_lines(BlockLister& lister) {
  const Geometry geometry = geometry_for(lister);
  const DenseDeck dense(lister.deck);
  const mpz_class lines = binomial(dense.size(), 2) / binomial(geometry.points_on_line(), 2);
  lister.expect(lines, lines * geometry.points_on_line());
  const Hand cards = dense.all_cards();
  std::vector<int> line;
  for (int first = 0; first < dense.size(); ++first) {
    std::vector<bool> is_joined(dense.size());
    for (int second = first + 1; second < dense.size(); ++second) {
      if (is_joined[second]) continue;
      line = {first};
      geometry.for_each_on_line(cards[first], cards[second], [&](const Card& card) {
        is_joined[line.emplace_back(dense.index(card))] = true;
      });
      if (std::ranges::min(line) == first) lister.add(line);
    }
  }
}

void list_hyperplanes(BlockLister& lister) {
  const Geometry geometry = geometry_for(lister);
  const mpz_class planes = geometry.closure.size();
  const mpz_class pairs = planes * lister.deck.size();
  lister.expect(planes, pairs / geometry.field.size(), pairs * geometry.closure.attributes);
  std::vector<Vector> points;
  for (const Card& card : DenseDeck(lister.deck).all_cards())
    points.push_back(geometry.point(card));
  std::vector<int> plane;
  geometry.for_each_hyperplane([&](const Vector& form) {
    plane.clear();
    for (int card = 0; card < std::ssize(points); ++card) {
      if (geometry.field.dot(form, points[card]) == 0) plane.push_back(card);
    }
    lister.add(plane);
  });
}

void list_subsets(BlockLister& lister) {
  const Deck deck = lister.deck;
  lister.require(deck.kind() == DeckKind::kWeight, "they need a deck weight:V,W");
  const int weight = deck.shape->weight;
  lister.require(lister.argument <= weight, fmt::format("T runs from 0 to {}", weight));
  lister.expect(binomial(deck.attributes, lister.argument),
                deck.size() * binomial(weight, lister.argument));
  const DenseDeck dense(deck);
  std::map<std::vector<int>, std::vector<int>> holders;
  std::vector<int> chosen;
  for (int card = 0; card < dense.size(); ++card) {
    const Card digits = dense.card(card);
    std::vector<int> points;
    for (int a = 0; a < deck.attributes; ++a) {
      if (digits[a] != 0) points.push_back(a);
    }
    for_each_choice(points, lister.argument, chosen, [&] { holders[chosen].push_back(card); });
  }
  for (const auto& [points, block] : holders) lister.add(block);
}

void list_values(BlockLister& lister) {
  const Deck deck = lister.deck;
  lister.require(deck.has_every_string(), "they need K^D or a mixed deck");
  lister.require(lister.argument <= deck.attributes,
                 fmt::format("T runs from 0 to {}", deck.attributes));
  lister.expect(0, deck.size() * binomial(deck.attributes, lister.argument));
  const DenseDeck dense(deck);
  std::vector<int> attributes(deck.attributes);
  std::iota(attributes.begin(), attributes.end(), 0);
  std::vector<int> chosen;
  for_each_choice(attributes, lister.argument, chosen, [&] {
    size_t combinations = 1;
    for (const int a : chosen) combinations *= deck.values_of(a);
    std::vector<std::vector<int>> blocks(combinations);
    for (int card = 0; card < dense.size(); ++card) {
      size_t values = 0;
      for (const int a : chosen) values = values * deck.values_of(a) + dense.digit(card, a);
      blocks[values].push_back(card);
    }
    for (const std::vector<int>& block : blocks) lister.add(block);
  });
}

// Each line is listed from its first two cards, whose difference has no common factor.
void list_grid_lines(BlockLister& lister) {
  constexpr int kMostGridCards = 4096;
  const Deck deck = lister.deck;
  lister.require(deck.has_every_string(), "they need K^D or a mixed deck");
  lister.expect(deck.size() > kMostGridCards ? binomial(deck.size().get_si(), 2) : 0, 0);
  const Hand cards = DenseDeck(deck).all_cards();
  std::vector<int> line;
  for (int first = 0; first < std::ssize(cards); ++first) {
    for (int second = first + 1; second < std::ssize(cards); ++second) {
      const auto is_on_grid = [&](int steps) {
        for (int a = 0; a < deck.attributes; ++a) {
          const int digit = cards[first][a] + steps * (cards[second][a] - cards[first][a]);
          if (digit < 0 || digit >= deck.values_of(a)) return false;
        }
        return true;
      };
      int factor = 0;
      for (int a = 0; a < deck.attributes && factor != 1; ++a)
        factor = std::gcd(factor, cards[second][a] - cards[first][a]);
      if (factor != 1 || is_on_grid(-1)) continue;
      line.clear();
      for (int steps = 0; is_on_grid(steps); ++steps)
        line.push_back(first + steps * (second - first));
      if (line.size() > 2 || lister.fewest_cards <= 2) lister.add(line);
    }
  }
}

// Two cards lie in one block if and only if they are closer than this.
Pattern closer_than(Deck deck, int most, int distance) {
  if (most != 1 || distance < 2) return {};
  return parse_pattern(deck, {fmt::format("closer:{}", std::min(distance, deck.attributes + 1))});
}

Pattern ball_pattern(Deck deck, int radius, int most) {
  return deck.has_every_string() ? closer_than(deck, most, 2 * radius + 1) : Pattern();
}
Pattern subset_pattern(Deck deck, int points, int most) {
  return closer_than(deck, most, 2 * (deck.shape->weight - points) + 1);
}
Pattern values_pattern(Deck deck, int attributes, int most) {
  return closer_than(deck, most, deck.attributes - attributes + 1);
}
Pattern line_pattern(Deck deck, int /*argument*/, int most) {
  if (most != 2 || Geometry(deck).points_on_line() < 3) return {};
  return parse_pattern(deck, {deck.is_plain() && deck.values == 3 ? "set" : "collinear"});
}
Pattern hyperplane_pattern(Deck deck, int argument, int most) {
  return Geometry(deck).dimension() == 2 ? line_pattern(deck, argument, most) : Pattern();
}

struct FamilyKind {
  std::string_view name;
  std::string_view argument;
  void (*list)(BlockLister&);
  Pattern (*as_pattern)(Deck, int argument, int most) = nullptr;
  bool is_geometric = false;
};

constexpr std::array kFamilyKinds{
    FamilyKind{"ball", "R", list_balls, ball_pattern},
    FamilyKind{"line", "", list_lines, line_pattern, true},
    FamilyKind{"hyperplane", "", list_hyperplanes, hyperplane_pattern, true},
    FamilyKind{"subset", "T", list_subsets, subset_pattern},
    FamilyKind{"values", "T", list_values, values_pattern},
    FamilyKind{"gridline", "", list_grid_lines}};

std::string spelling_of(const FamilyKind& kind) {
  return fmt::format("{}{}{}", kind.name, kind.argument.empty() ? "" : ":", kind.argument);
}

// The class of a hand under the wreath group, which four maps generate.
void list_images(BlockLister& lister, const Hand& model) {
  const DenseDeck dense(lister.deck);
  const int values = lister.deck.values;
  const std::array<std::function<void(Card&)>, 4> generators{
      [](Card& card) { std::swap(card.front(), card.back()); },
      [](Card& card) { std::ranges::rotate(card, card.begin() + 1); },
      [](Card& card) { card[0] ^= card[0] < 2 ? 1 : 0; },
      [&](Card& card) { card[0] = (card[0] + 1) % values; }};
  MatchTable table(lister.deck, static_cast<int>(model.size()));
  table.insert(dense.sorted_indices(model));
  for (size_t next = 0; next < table.size(); ++next) {
    lister.add(table[next]);
    lister.expect(table.size(), 0);
    for (const auto& generator : generators) {
      Hand image = dense.hand(table[next]);
      std::ranges::for_each(image, generator);
      table.insert(dense.sorted_indices(image));
    }
  }
}

void list_matches(BlockLister& lister, const MotifPtr& motif, const Control* control) {
  constexpr int kStepsToComplete = 30;
  const DenseDeck dense(lister.deck);
  if (const MatchTable* table = motif->table()) {
    for (size_t row = 0; row < table->size(); ++row) lister.add((*table)[row]);
    return;
  }
  if (motif->size() > dense.size()) return;
  if (motif->size() > 3 && lister.deck.is_plain() && !motif->model().empty())
    return list_images(lister, motif->model());
  const MatchVisitor add = [&](std::span<const int> match) {
    lister.add(match);
    return true;
  };
  const Pattern alone({motif});
  const mpz_class starts = binomial(dense.size(), motif->size() - 1);
  // A pair of cards makes one Set, and a triple one quad.
  if (motif->is_determined() && motif->size() <= 4) lister.expect(starts / motif->size(), 0);
  bool is_whole = false;
  if (motif->law() == Law::kNone && motif->lists_completions()) {
    lister.expect(0, 0, starts * kStepsToComplete);
    is_whole = MatchFinder(NumberedCards(dense), alone, MatchOrder::kAny, control).for_each(add);
  } else {
    const Hand cards = dense.all_cards();
    lister.expect(0, 0, mpz_class(std::min(1e30, matching_cost(alone, cards, true))));
    is_whole = for_each_match(alone, cards, add, control);
  }
  if (!is_whole) throw Stopped();
}

}  // namespace

std::string describe_block_families() {
  std::vector<std::string> names;
  for (const FamilyKind& kind : kFamilyKinds) names.push_back(spelling_of(kind));
  return join(names, ", ");
}

BlockFamilyPtr named_blocks(Deck deck, std::string_view text, const Control* control,
                            int fewest_cards) {
  const size_t colon = std::min(text.find(':'), text.size());
  const auto* const kind =
      std::ranges::find(kFamilyKinds, lower_case(trim(text.substr(0, colon))), &FamilyKind::name);
  if (kind == kFamilyKinds.end()) return nullptr;
  const bool has_argument = colon < text.size();
  const auto argument = has_argument ? to_integer(trim(text.substr(colon + 1))) : 0;
  if (has_argument == kind->argument.empty() || !argument || *argument < 0) {
    throw InputError("the blocks {} are not allowed: use {}{}", in_quotes(text), spelling_of(*kind),
                     kind->argument.empty() ? "" : ", with a whole number");
  }
  const int value = static_cast<int>(std::min<int64_t>(*argument, kMaxAttributes + 1));
  const std::string name =
      has_argument ? fmt::format("{}:{}", kind->name, *argument) : std::string(kind->name);
  BlockLister lister(deck, name, control);
  std::tie(lister.argument, lister.fewest_cards) = std::pair(value, fewest_cards);
  kind->list(lister);
  const std::shared_ptr<BlockFamily> family = lister.family(name);
  family->is_geometric = kind->is_geometric;
  if (kind->as_pattern != nullptr)
    family->as_pattern = std::bind_front(kind->as_pattern, deck, value);
  return family;
}

BlockFamilyPtr file_blocks(Deck deck, std::string_view argument, const PatternSources& sources) {
  const ListedHands listed = read_listed_hands(deck, argument, sources, 1);
  BlockLister lister(deck, listed.name, nullptr);
  for (const auto& [size, hands] : listed.by_size) {
    for (const std::vector<int>& hand : hands) lister.add(hand);
  }
  return lister.family(listed.text);
}

BlockFamilyPtr pattern_blocks(Deck deck, const Pattern& pattern, const Control* control, int most) {
  BlockLister lister(deck, pattern.name(), control, most);
  for (const MotifPtr& motif : pattern.motifs()) list_matches(lister, motif, control);
  const std::shared_ptr<BlockFamily> family = lister.family(join(pattern.texts(), " or "));
  family->as_pattern = [pattern](int ceiling) {
    return ceiling <= 2 && pattern.sizes() == std::vector{ceiling + 1} ? pattern : Pattern();
  };
  return family;
}

}  // namespace isodeck
