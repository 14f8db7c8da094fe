#include "symmetry/difference.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>

#include "core/text.hpp"
#include "deck/patterns/matches.hpp"
#include "deck/patterns/rules.hpp"
#include "symmetry/stabiliser.hpp"

namespace isodeck {
namespace {

// An explanation is not worth more than about half a second.
constexpr double kMostExplainingSteps = 2e8;

// How many things of each kind a hand has; the key describes the kind.
using Census = std::map<std::string, mpz_class>;

Census value_counts(Deck deck, const Hand& hand) {
  Census census;
  for (int a = 0; a < deck.attributes; ++a) {
    std::vector<size_t> counts(deck.values);
    for (const Card& card : hand) ++counts[card[a]];
    std::sort(counts.begin(), counts.end(), std::greater());
    std::vector<std::string> parts;
    for (const size_t count : counts) parts.push_back(std::to_string(count));
    ++census["attributes whose values occur " + join(parts, "+") + " times"];
  }
  return census;
}

Census distances(Deck deck, const Hand& hand) {
  std::vector<uint64_t> pairs(deck.attributes + 1);
  for (size_t i = 0; i < hand.size(); ++i) {
    for (size_t j = 0; j < i; ++j) ++pairs[distance(hand[i], hand[j])];
  }
  Census census;
  for (int d = 1; d <= deck.attributes; ++d)
    census[fmt::format("pairs of cards at distance {}", d)] = pairs[d];
  return census;
}

using Invariant = std::function<Census(const Hand&)>;

std::vector<Invariant> simple_invariants(Deck deck, Group group, const Hand& sample,
                                         Effort effort) {
  std::vector<Invariant> invariants{
      [](const Hand& hand) { return Census{{"cards", hand.size()}}; }};
  const auto add_pattern = [&](const RulePtr& rule, const std::string& plural) {
    const Pattern pattern({rule});
    if (!pattern.preserved_by(group) || matching_cost(pattern, sample) > kMostExplainingSteps)
      return;
    invariants.emplace_back([=](const Hand& hand) {
      return Census{{plural, count_matches(pattern, hand, effort.control)}};
    });
  };
  if (deck.values >= 3) add_pattern(set_rule(deck), "Sets");
  if (std::has_single_bit<unsigned>(deck.values)) add_pattern(quad_rule(deck), "quads");
  if (group == Group::kWreath) {
    if (1.0 * sample.size() * sample.size() * deck.attributes < kMostExplainingSteps) {
      invariants.emplace_back([=](const Hand& hand) { return distances(deck, hand); });
    }
    invariants.emplace_back([=](const Hand& hand) { return value_counts(deck, hand); });
  } else {
    invariants.emplace_back([space = AffineSpace(deck)](const Hand& hand) {
      return Census{
          {"dimension of the span", affine_frame(space.prime, space.points(hand)).rank()}};
    });
  }
  invariants.emplace_back([=](const Hand& hand) {
    return Census{{"order of the stabiliser", stabiliser(deck, group, hand, effort).order}};
  });
  return invariants;
}

}  // namespace

std::string simple_difference(Deck deck, Group group, const Hand& first, const Hand& second,
                              Effort effort) {
  try {
    for (const Invariant& invariant : simple_invariants(deck, group, first, effort)) {
      const Census ours = invariant(first);
      Census theirs = invariant(second);
      // The kinds that only the second hand has cannot be its sole difference: totals are equal.
      for (const auto& [kind, count] : ours) {
        if (count == theirs[kind]) continue;
        return fmt::format("{}: {} against {}", kind, count.get_str(), theirs[kind].get_str());
      }
    }
  } catch (const OutOfReach&) {
    return "";
  }
  return "";
}

}  // namespace isodeck
