#include "deck/statistics.hpp"

#include <algorithm>
#include <array>

#include "deck/affine_space.hpp"
#include "deck/geometry.hpp"

namespace isodeck {
namespace {

uint64_t least_distance(Deck deck, const Hand& hand, Effort effort) {
  const std::vector<uint64_t> pairs = pairs_by_distance(deck, hand, effort);
  const auto least = std::ranges::find_if(pairs, [](uint64_t count) { return count > 0; });
  return least == pairs.end() ? Statistic::kInfinite : least - pairs.begin();
}

uint64_t radius_card_by_card(Deck deck, const Hand& hand, Effort& effort) {
  int radius = 0;
  Card card(deck.attributes);
  for (int64_t number = 0, end = deck.size().get_si(); number < end; ++number) {
    deck.spell(number, card);
    int nearest = deck.attributes;
    size_t i = 0;
    for (; i < hand.size() && nearest > radius; ++i)
      nearest = std::min(nearest, distance(card, hand[i]));
    effort.spend((i + 4) * card.size());
    radius = std::max(radius, nearest);
  }
  return radius;
}

// After the pass for an attribute, each card has its distance to the nearest of the hand's cards
// that agree with it in the attributes still to come.
uint64_t radius_by_passes(Deck deck, const Hand& hand, Effort& effort) {
  const size_t cards = deck.size().get_ui();
  std::vector<uint8_t> nearest(cards, deck.attributes);
  for (const Card& card : hand) nearest[deck.number_of(card)] = 0;
  for (size_t a = deck.attributes, place = 1; a-- > 0; place *= deck.values_of(a)) {
    effort.spend(2 * cards);
    const size_t block = place * deck.values_of(a);
    for (size_t start = 0; start < cards; start += block) {
      for (size_t first = start; first < start + place; ++first) {
        uint8_t best = nearest[first];
        for (size_t at = first; at < start + block; at += place) best = std::min(best, nearest[at]);
        for (size_t at = first; at < start + block; at += place)
          nearest[at] = std::min<int>(nearest[at], best + 1);
      }
    }
  }
  return std::ranges::max(nearest);
}

uint64_t covering_radius(Deck deck, const Hand& hand, Effort effort) {
  constexpr int kMostCovered = 1 << 27;
  if (hand.empty()) return Statistic::kInfinite;
  if (deck.size() > kMostCovered)
    throw OutOfReach(
        fmt::format("radius is not allowed on {}: it takes at most 2^27 cards", deck.name()));
  if (deck.size() * deck.attributes * 2 > effort.steps) throw OutOfReach();
  return deck.kind() == DeckKind::kWeight ? radius_card_by_card(deck, hand, effort)
                                          : radius_by_passes(deck, hand, effort);
}

// Only a geometry names its field. On any other deck the field is the prime one, as it is for the
// affine group.
bool has_spans(Deck deck) {
  return deck.is_geometry() || deck.kind() == DeckKind::kWeight ||
         (deck.is_plain() && prime_deck(deck));
}

int most_rank(Deck deck) {
  return deck.is_geometry() ? deck.attributes : prime_deck(deck)->attributes;
}

uint64_t span_rank(Deck deck, const Hand& hand, Effort effort) {
  const uint64_t length = most_rank(deck);
  effort.spend(hand.size() * length * length);
  if (deck.is_geometry()) return Geometry(deck).rank(hand);
  const AffineSpace space(deck);
  return affine_frame(space.prime, space.points(hand)).rank();
}

bool has_distances(Deck deck) { return deck.has_attributes(); }
int most_distance(Deck deck) { return deck.attributes; }

constexpr std::array kStatistics{
    Statistic{"distance", Statistic::Basis::kDistances, has_distances, most_distance,
              least_distance},
    Statistic{"radius", Statistic::Basis::kDistances, has_distances, most_distance,
              covering_radius},
    Statistic{"rank", Statistic::Basis::kSpans, has_spans, most_rank, span_rank}};

}  // namespace

std::span<const Statistic> statistics() { return kStatistics; }

const Statistic* find_statistic(Deck deck, std::string_view name) {
  const auto* const found = std::ranges::find(kStatistics, name, &Statistic::name);
  if (found == kStatistics.end()) return nullptr;
  if (found->has_meaning(deck)) return found;
  throw InputError("{} has no meaning on the deck {}: it needs {}", name, deck.name(),
                   found->basis == Statistic::Basis::kSpans ? "cards over one finite field"
                                                            : "cards that have attributes");
}

std::vector<uint64_t> pairs_by_distance(Deck deck, const Hand& hand, Effort effort) {
  effort.spend(hand.size() * hand.size() * (deck.attributes + 2) / 2);
  std::vector<uint64_t> pairs(deck.attributes + 1);
  for (size_t i = 0; i < hand.size(); ++i) {
    effort.throw_if_stopped();
    for (size_t j = 0; j < i; ++j) ++pairs[distance(hand[i], hand[j])];
  }
  return pairs;
}

}  // namespace isodeck
