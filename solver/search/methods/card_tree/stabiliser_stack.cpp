#include "search/methods/card_tree/stabiliser_stack.hpp"

#include <algorithm>

#include "algebra/permutation_group.hpp"
#include "search/methods/card_tree/orbits.hpp"

namespace isodeck::search {

StabiliserStack::StabiliserStack(const DenseDeck& deck, const Action& action, int depth,
                                 const Control& control)
    : deck_(deck),
      action_(action),
      control_(control),
      row_(blocks_for(deck.size()) * kBlockCards),
      spans_(action),
      groups_(depth + 1) {
  groups_[0].span = spans_.of_empty_hand();
  groups_[0].order.set(action.order());
  groups_[0].per_card.resize(row_);
  groups_[0].fixed.resize(words_for(deck.size()));
  ask_action({}, groups_[0]);
}

void StabiliserStack::keep_generated_leaders(Group& group, Word* cards) const {
  const std::vector<int> leaders = orbit_leaders(group.maps, deck_.size());
  std::fill(group.per_card.begin(), group.per_card.end(), 0);
  std::fill(group.fixed.begin(), group.fixed.end(), 0);
  for (const int leader : leaders) ++group.per_card[leader];
  for (int card = 0; card < deck_.size(); ++card) {
    if (leaders[card] != card) {
      remove_card(cards, card);
    } else if (group.per_card[card] != group.order.small()) {
      add_card(group.fixed.data(), card);
    }
  }
}

void StabiliserStack::add_idle_maps(Group& group, Word* cards) const {
  if (spans_.is_whole(group.span)) return;
  std::ranges::fill(group.fixed, ~Word{0});
  const int last = group.span / 64;
  cards[last] &= ~(~Word{1} << group.span % 64);
  std::fill(cards + last + 1, cards + group.fixed.size(), 0);
}

uint64_t StabiliserStack::length_of_list(const Group& group) const {
  const uint64_t order = group.order.small();
  if (spans_.is_whole(group.span)) return order == 0 ? UINT64_MAX : order;
  const mpz_class length = group.order.value() / spans_.idle_maps(group.span);
  return length <= kMostListed ? length.get_ui() : UINT64_MAX;
}

void StabiliserStack::descend(std::span<const int> hand, const NewOrbit& orbit, bool wants_maps) {
  const int card = hand.back();
  const Group& parent = groups_[hand.size() - 1];
  Group& child = groups_[hand.size()];
  const bool card_is_fixed = !parent.is_trivial() && has_card(parent.fixed.data(), card);
  child.span = card_is_fixed ? spans_.with(parent.span, card) : deck_.size();
  if (!card_is_fixed) {
    child.order.set(orbit.size);
  } else if (parent.is_listed) {
    child.order.set((parent.per_card[card] + 1) * orbit.size);
    if (!spans_.is_whole(child.span)) child.order.multiply(spans_.idle_maps(child.span));
  } else {
    child.order.set(mpz_class(parent.order.value() / parent.per_card[card] * orbit.size));
  }
  if (!wants_maps || child.is_trivial()) return;

  child.per_card.resize(row_);
  child.fixed.resize(words_for(deck_.size()));
  const bool has_cosets = orbit.symmetries.size() == (orbit.size - 1) * row_;
  const uint64_t length = length_of_list(child);
  // If the cosets are the whole list, the parent gives nothing, and so need not be listed.
  const bool needs_parent = length != orbit.size;
  if (has_cosets && length <= kMostListed && (parent.is_listed || !needs_parent)) {
    list_from_parent(std::span(parent.maps).first(needs_parent ? parent.maps.size() : 0), card,
                     orbit, child);
  } else if (has_cosets && card_is_fixed && length > 1 && can_pass_down(parent)) {
    store(generators_from_parent(parent, card, orbit), child);
  } else {
    ask_action(hand, child);
  }
}

bool StabiliserStack::can_pass_down(const Group& parent) const {
  constexpr int kMostCardsForChain = 200;
  // A list generates the whole group only if there are no idle maps, since it leaves those out.
  if (parent.is_listed) return spans_.is_whole(parent.span);
  // Generators need a stabiliser chain, which is slower than the action for a large group or deck.
  return parent.order.small() != 0 && deck_.size() <= kMostCardsForChain;
}

std::vector<Permutation> StabiliserStack::generators_from_parent(const Group& parent, int card,
                                                                 const NewOrbit& orbit) const {
  std::vector<Permutation> maps;
  const auto add = [&](const Lane* map) { maps.emplace_back(map, map + deck_.size()); };
  for (const Lane* map : parent.maps) {
    if (!parent.is_listed || map[card] == card) add(map);
  }
  if (!parent.is_listed) {
    maps =
        PermutationGroup::stabiliser_in(maps, parent.order.value(), deck_.size(), card, {&control_})
            .generators();
  }
  for (size_t start = 0; start < orbit.symmetries.size(); start += row_)
    add(&orbit.symmetries[start]);
  return maps;
}

void StabiliserStack::list_from_parent(std::span<const Lane* const> parent_maps, int card,
                                       const NewOrbit& orbit, Group& child) {
  child.is_listed = true;
  child.maps.clear();
  for (const Lane* map : parent_maps) {
    if (map[card] == card) child.maps.push_back(map);
  }
  if (orbit.size == 1) return;
  child.storage.resize(orbit.symmetries.size() * (child.maps.size() + 1));
  Lane* next = std::copy(orbit.symmetries.begin(), orbit.symmetries.end(), child.storage.data());
  for (size_t start = 0; start < orbit.symmetries.size(); start += row_) {
    Lane* const outer = &child.storage[start];
    spans_.fix_axes(child.span, outer);
    for (const Lane* inner : child.maps) {
      for (size_t c = 0; c < row_; ++c) *next++ = outer[inner[c]];
    }
  }
  point_at_storage(child);
}

void StabiliserStack::ask_action(std::span<const int> hand, Group& group) {
  const Stabiliser found = action_.stabiliser(deck_.hand(hand), {&control_});
  if (found.order != group.order.value()) {
    throw CheckFailed("a stabiliser has order {} by a search, but {} by its orbits",
                      found.order.get_str(), group.order.value().get_str());
  }
  std::vector<Permutation> maps;
  if (length_of_list(group) > 1) {
    for (const Map& map : found.generators) maps.push_back(map.deck_permutation());
  }
  store(std::move(maps), group);
}

void StabiliserStack::store(std::vector<Permutation> maps, Group& group) {
  const uint64_t length = length_of_list(group);
  group.is_listed = length <= kMostListed;
  group.maps.clear();
  if (length == 1) return;
  if (group.is_listed) {
    for (Permutation& map : maps) map.resize(group.span);
    maps = PermutationGroup(group.span, maps, length).elements();
    maps.erase(maps.begin());
  }
  group.storage.assign(maps.size() * row_, 0);
  for (size_t i = 0; i < maps.size(); ++i) {
    std::ranges::copy(maps[i], &group.storage[i * row_]);
    if (group.is_listed) spans_.fix_axes(group.span, &group.storage[i * row_]);
  }
  point_at_storage(group);
}

void StabiliserStack::point_at_storage(Group& group) const {
  for (size_t start = 0; start < group.storage.size(); start += row_) {
    group.maps.push_back(&group.storage[start]);
  }
}

}  // namespace isodeck::search
