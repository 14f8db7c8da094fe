#include "symmetry/action.hpp"

#include <algorithm>

namespace isodeck {

LeastImage Action::least_image(const Hand& hand, Effort effort) const {
  LeastImage result;
  find_least_image(hand, effort, result);
  return result;
}

Automorphisms Action::automorphisms(const Hand& hand, const Stabiliser& stabiliser) const {
  Permutation sorted = identity_permutation(hand.size());
  Automorphisms result{stabiliser.order / normal_form(hand, sorted)->fixer_order(), {}};
  if (stabiliser.generators.empty()) return result;
  std::sort(sorted.begin(), sorted.end(), [&](int a, int b) { return hand[a] < hand[b]; });
  Card image(deck_.attributes);
  for (const Map& map : stabiliser.generators) {
    Permutation permutation;
    for (const Card& card : hand) {
      map.apply(card, image);
      const auto at = std::partition_point(sorted.begin(), sorted.end(),
                                           [&](int i) { return hand[i] < image; });
      if (at == sorted.end() || hand[*at] != image) {
        throw CheckFailed("a generator of the stabiliser moves a card out of the hand");
      }
      permutation.push_back(*at);
    }
    const bool known = std::find(result.generators.begin(), result.generators.end(), permutation) !=
                       result.generators.end();
    if (!known && !is_identity(permutation)) result.generators.push_back(std::move(permutation));
  }
  return result;
}

std::optional<Map> Action::isomorphism(const Hand& from, const Hand& onto, Effort effort) const {
  if (from.size() != onto.size()) return std::nullopt;
  Map map = compose(inverse(canonical_labelling(onto, effort)), canonical_labelling(from, effort));
  if (!carries(map, from, onto)) return std::nullopt;
  return map;
}

std::vector<Permutation> Action::generators() const {
  std::vector<Permutation> permutations;
  for (const Map& map : stabiliser({}).generators) permutations.push_back(map.deck_permutation());
  return permutations;
}

void Action::require_preserved(const Pattern& pattern) const {
  if (preserves(pattern)) return;
  throw InputError("the {} group of {} does not preserve the pattern {}: {}", name_, deck_.name(),
                   pattern.name(), preserved_patterns());
}

}  // namespace isodeck
