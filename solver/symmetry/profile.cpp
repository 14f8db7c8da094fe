#include "symmetry/profile.hpp"

#include "symmetry/least_generators.hpp"
#include "symmetry/wreath/symbol.hpp"

namespace isodeck {
namespace {

template <class Compute>
auto if_within_reach(Compute compute) -> std::optional<decltype(compute())> {
  try {
    return compute();
  } catch (const OutOfReach&) {
    return std::nullopt;
  }
}

}  // namespace

void find_checked_least_image(Deck deck, Group group, const Hand& hand, Effort effort,
                              LeastImage& result) {
  find_least_image(deck, group, hand, effort, result);
  if (!carries(result.map, hand, result.hand)) {
    throw CheckFailed("the map {} does not give the least image", format_map(result.map));
  }
}

HandProfile hand_profile(Deck deck, Group group, const Hand& hand, Effort effort) {
  const auto least_under = [&](Group under) {
    return if_within_reach([&] {
      LeastImage least;
      find_checked_least_image(deck, under, hand, effort, least);
      return std::move(least.hand);
    });
  };
  HandProfile profile;
  profile.least_image = least_under(Group::kWreath);
  if (profile.least_image) profile.symbol = symbol_of_least_image(deck, *profile.least_image);
  if (group != Group::kWreath) profile.least_image = least_under(group);
  if (const auto found = if_within_reach([&] { return stabiliser(deck, group, hand, effort); })) {
    profile.stabiliser = found->order;
    profile.automorphisms = automorphisms(deck, group, hand, *found);
    choose_least_generators(profile.automorphisms);
  }
  return profile;
}

}  // namespace isodeck
