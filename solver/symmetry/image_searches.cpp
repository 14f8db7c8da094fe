// Chooses among the searches of image_searches.hpp, the cheapest first.
#include "symmetry/least_image.hpp"

#include <algorithm>

#include "symmetry/image_searches.hpp"
#include "symmetry/stabiliser.hpp"

namespace isodeck {
namespace {

// Roughly what it costs to find a hand's symmetries, and so what it is worth trying without them.
uint64_t first_allowance(Deck deck, const Hand& hand) {
  return 200'000 + (200 * hand.size() * deck.attributes);
}

// Runs a search on a part of the effort; nothing if that part was not enough.
template <class Search>
std::optional<Map> attempt(Effort& effort, uint64_t steps, Search search) {
  try {
    return search(Effort{effort.control, std::min(steps, effort.steps)});
  } catch (const OutOfReach&) {
    effort.spend(steps);
    return std::nullopt;
  }
}

Map least_image_map(Deck deck, Group group, const Hand& hand, Effort effort) {
  const auto search = group == Group::kWreath ? search_wreath_image : search_affine_image;
  PermutationGroup symmetries;
  const auto by_cards = [&](Effort part) { return search(deck, hand, symmetries, part); };
  const auto holes = smaller_complement(hand, hand.size(), deck.attributes, deck.values);
  const auto by_holes = [&](Effort part) { return search_dense_image(deck, group, *holes, part); };

  uint64_t steps = first_allowance(deck, hand);
  if (holes && holes->rows() == 0) return Map::identity(deck, group);
  if (auto map = attempt(effort, steps, by_cards)) return *map;
  symmetries = PermutationGroup(
      automorphisms(deck, group, hand, stabiliser(deck, group, hand, effort)).generators);
  // Which search suits a dense hand is hard to foresee, so they take ever longer turns.
  for (; holes; steps *= 4) {
    if (auto map = attempt(effort, steps, by_holes)) return *map;
    if (auto map = attempt(effort, steps, by_cards)) return *map;
  }
  return search(deck, hand, std::move(symmetries), effort);
}

}  // namespace

void find_least_image(Deck deck, Group group, const Hand& hand, Effort effort, LeastImage& result) {
  if (group == Group::kWreath && search_packed_image(deck, hand, result)) return;
  result.map =
      hand.empty() ? Map::identity(deck, group) : least_image_map(deck, group, hand, effort);
  result.hand = result.map.apply(hand);
  std::sort(result.hand.begin(), result.hand.end());
}

LeastImage least_image(Deck deck, Group group, const Hand& hand, Effort effort) {
  LeastImage result;
  find_least_image(deck, group, hand, effort, result);
  return result;
}

}  // namespace isodeck
