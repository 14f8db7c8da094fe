#include "search/methods/card_tree/general/short_maps.hpp"

#include <algorithm>
#include <set>

namespace isodeck::search {
namespace {

// The identity counts as moving more than all, so that it is never the shortest.
int moved_cards(const Permutation& map) {
  int moved = 0;
  for (int card = 0; card < std::ssize(map); ++card) moved += map[card] != card ? 1 : 0;
  return moved == 0 ? static_cast<int>(map.size()) + 1 : moved;
}

std::vector<Permutation> conjugates_of_shortest(const std::vector<Permutation>& generators) {
  constexpr size_t kMostMaps = 256;
  constexpr size_t kMostImages = 1 << 16;
  if (generators.empty()) return {};
  std::vector<Permutation> maps{std::ranges::min(generators, {}, moved_cards)};
  std::set<Permutation> known{maps[0]};
  Permutation conjugate(maps[0].size());
  for (size_t next = 0; next < maps.size(); ++next) {
    for (const Permutation& by : generators) {
      for (size_t card = 0; card < by.size(); ++card) conjugate[by[card]] = by[maps[next][card]];
      if (known.insert(conjugate).second) maps.push_back(conjugate);
      if (maps.size() > kMostMaps || maps.size() * by.size() > kMostImages) return {};
    }
  }
  return maps;
}

}  // namespace

ShortMaps::ShortMaps(const Action& action)
    : row_(blocks_for(action.tree().degree()) * kBlockCards),
      moves_(action.tree().degree()),
      states_(moves_.size()) {
  const std::vector<Permutation> maps = conjugates_of_shortest(action.generators());
  images_.resize(maps.size() * row_);
  for (Lane* row = images_.data(); const Permutation& map : maps) {
    std::ranges::copy(map, row);
    for (int card = 0; card < std::ssize(moves_); ++card) {
      if (map[card] != card) moves_[card].push_back({map[card], row});
    }
    row += row_;
  }
}

void ShortMaps::reach(std::span<const int> hand, std::span<const int> rivals, bool wants_symmetries,
                      NewOrbit& orbit) {
  orbit.size = 1;
  orbit.symmetries.clear();
  if (images_.empty()) return;
  State* const states = states_.data();
  for (const int card : hand) states[card] = kHeld;
  for (const int rival : rivals) states[hand[rival]] = kSought;
  reached_.assign(1, hand.back());
  for (size_t from = 0; from < reached_.size() && reached_.size() <= rivals.size(); ++from) {
    for (const auto [image, map] : moves_[reached_[from]]) {
      if (states[image] != kSought) continue;
      unsigned keeps_hand = kHeld;
      for (const int card : hand) keeps_hand &= states[map[card]];
      if (keeps_hand == 0) continue;
      states[image] = kHeld;
      reached_.push_back(image);
      if (!wants_symmetries) continue;
      orbit.symmetries.insert(orbit.symmetries.end(), map, map + row_);
      if (from == 0) continue;
      // The map starts from a rival, so it must follow the symmetry that reached that rival.
      const auto first = orbit.symmetries.begin() + std::ptrdiff_t((from - 1) * row_);
      std::transform(first, first + std::ptrdiff_t(row_),
                     orbit.symmetries.end() - std::ptrdiff_t(row_),
                     [map = map](Lane card) { return map[card]; });
    }
  }
  orbit.size = static_cast<int>(reached_.size());
  for (const int card : hand) states[card] = kAbsent;
}

}  // namespace isodeck::search
