// The stabilisers of the hands along a path of the tree, as permutations of the deck.
#pragma once

#include "core/aligned_rows.hpp"
#include "search/methods/card_tree/affine/spans.hpp"
#include "search/methods/card_tree/tie_breaker.hpp"
#include "search/problem/class_sink.hpp"

namespace isodeck::search {

// The maps that fix a child's new card are those of the parent that fix it, and the orbit of the
// new card gives the cosets. So a small group is kept as a list of its elements and passed down
// with no search at all. A large one is kept as generators, and its children's come from the
// parent where that is quick, and otherwise from the action. A list leaves out the idle maps of
// spans.hpp.
class StabiliserStack {
 public:
  struct Group {
    Order order;
    int span = 0;
    bool is_listed = true;
    std::vector<const Lane*> maps;  // every element but the identity, or else generators
    std::vector<Lane> storage;      // for those of `maps` that no ancestor holds
    // For each card: if listed, how many of `maps` fix it; otherwise the size of its orbit.
    std::vector<Lane> per_card;
    std::vector<Word> fixed;  // the cards that some map other than the identity fixes

    bool is_trivial() const { return order.small() == 1; }
  };

  StabiliserStack(const DenseDeck& deck, const Action& action, int depth, const Control& control);

  Group& operator[](int n) { return groups_[n]; }
  const Group& operator[](int n) const { return groups_[n]; }

  // For a group that is not listed: keeps the least card of each orbit, and fills in `per_card` and
  // `fixed`, as the kernel find_orbits does for one that is. That comes before any descent.
  void keep_generated_leaders(Group& group, Word* cards) const;

  // For a listed group, after find_orbits: does for the idle maps what that did for the others.
  void add_idle_maps(Group& group, Word* cards) const;

  // Sets the group of `hand` from its parent's; only the order, unless `wants_maps`.
  void descend(std::span<const int> hand, const NewOrbit& orbit, bool wants_maps);
  void make_trivial(int n) { groups_[n].order.set(1); }

 private:
  static constexpr uint64_t kMostListed = 192;

  // Of the maps that a list would have, with the identity. Any number past kMostListed may stand
  // for a larger one.
  uint64_t length_of_list(const Group& group) const;
  void list_from_parent(std::span<const Lane* const> parent_maps, int card, const NewOrbit& orbit,
                        Group& child);
  bool can_pass_down(const Group& parent) const;
  std::vector<Permutation> generators_from_parent(const Group& parent, int card,
                                                  const NewOrbit& orbit) const;
  void store(std::vector<Permutation> maps, Group& group);
  void ask_action(std::span<const int> hand, Group& group);
  void point_at_storage(Group& group) const;

  const DenseDeck& deck_;
  const Action& action_;
  const Control& control_;
  size_t row_;
  Spans spans_;
  std::vector<Group> groups_;
};

}  // namespace isodeck::search
