// A canoniser that never permutes the deck. Its members are described in path-inl.hpp.
//
// The maps that fix every card of a hand permute its unused values, and the attributes of each
// *run* of equal columns. So one card of each of their orbits is made directly: its digits do not
// fall along a run, and a new value is the least unused one. Every column in the tree therefore
// numbers its values as they first appear. Such a card is a *leader*. The other symmetries come
// from ColumnHand.
#pragma once

#include "core/aligned_rows.hpp"
#include "kernels/card_mask.hpp"
#include "search/methods/card_tree/columns/highest_cards.hpp"
#include "search/methods/tree/tree_plan.hpp"
#include "search/problem/class_sink.hpp"

namespace isodeck::search {

class ColumnCanoniser {
 public:
  static constexpr int kSiblings = 1;
  static constexpr int kWords = 0;

  ColumnCanoniser(Deck deck, const TreePlan& plan, const Control& control);

  // This has nothing to do, since `judge` makes only one card of each orbit.
  static void keep_leaders(int /*n*/, Word* /*cards*/) {}
  void judge(int n, const int* hand, ChildMasks masks);
  Word fixed_cards(int n, int word) const { return fixed_[n][word]; }
  bool accept(int n, const int* hand, bool tied, bool goes_on);
  const Order& order(int n) const { return orders_[n]; }
  void push(int /*n*/, const int* /*hand*/) {}
  void pop(int /*n*/, const int* /*hand*/) {}

 private:
  using Part = ColumnPart;

  struct Run {
    std::array<int, ColumnHand::kMostAttributes> attributes{};
    int length = 0;
    int32_t column = 0;
    int used = 0;     // values
    int choices = 0;  // those, and one more if there is one
    std::array<uint64_t, ColumnHand::kMostCards> distances{};  // that each choice adds
    std::array<uint64_t, ColumnHand::kMostCards> keys{};       // see make_keys
  };

  // For each attribute and digit.
  using Keys =
      std::array<std::array<uint64_t, ColumnHand::kMostCards>, ColumnHand::kMostAttributes>;

  void find_runs(int n);
  void choose_digits(const Run& run, int place, int last, int streak, const Part& part);
  void make_halves();
  void make_keys(int n);
  int orbits_merged(uint64_t digits) const;

  Deck deck_;
  Isa isa_;
  const DenseDeck& cards_;
  ColumnHand hand_;
  std::vector<Order> orders_;
  AlignedRows<Part> children_;  // for each number of cards, by card
  AlignedRows<Word> fixed_;
  // These are of the hand that is being judged.
  std::vector<ColumnHand::Ordering> symmetries_;
  std::vector<Run> runs_;
  std::vector<Part> of_run_;
  std::array<std::vector<Part>, 2> halves_;  // each leader is the sum of one from each
  std::vector<HighestCard> highest_;
  std::vector<Keys> keys_;  // for each symmetry
};

}  // namespace isodeck::search
