// Picks out the classes that were asked for, tallies them by their measures and hands them to the
// sink. Its hands are those of the tree: under a restriction, lists of units.
#pragma once

#include "search/constraints/block_bounds.hpp"
#include "search/methods/tree/statistic_lanes.hpp"
#include "search/methods/tree/symmetric_hands.hpp"
#include "search/problem/class_sink.hpp"
#include "search/run/tally.hpp"

namespace isodeck::search {

class Selector {
 public:
  // `sink` may be null. A walker that follows the plan's counters itself gives `matches`, and sets
  // them before each class is considered.
  Selector(const TreePlan& plan, ThreadTally& tally, ClassSink* sink, const Control& control,
           std::span<const uint64_t> matches = {});

  // Whether the tally of every class, by the one counter if there is one, says which are kept.
  bool is_decided_by_tally() const { return is_decided_by_tally_; }
  // False if the number of classes is all that matters.
  bool needs_each_class() const { return !is_decided_by_tally_ || !plan_.counters.empty(); }
  // Whether all that a class needs is to be tallied by the matches of its own cards.
  bool only_counts() const { return only_counts_; }
  // If so, this tallies these children of the hand of n cards, which have no symmetry.
  void count_asymmetric(int n, std::span<const Word> children);
  // Whether all that a leaf needs is to be tallied by the matches of several patterns. The
  // leaves' tally by each one of them then follows from that.
  bool counts_jointly() const { return counts_jointly_; }
  // If so, this tallies a leaf with no symmetry for each item, given `matches_of(counter, item)`.
  template <class Items, class MatchesOf>
  [[gnu::always_inline]] void count_jointly(Items items, MatchesOf matches_of) {
    const size_t counters = plan_.counters.size();
    tally_.add_asymmetric(kKept, plan_.depth, items,
                          [&](const auto item) __attribute__((always_inline)) {
                            uint64_t values = 0;
                            for (size_t i = 0; i < counters; ++i)
                              values = plan_.packing.append(values, i, matches_of(i, item));
                            return values;
                          });
  }
  // Whether every leaf and no other hand is wanted, and either just listed or counted jointly.
  bool wants_just_leaves() const {
    return (only_lists_ || counts_jointly_) && plan_.sides[0].first_depth == plan_.depth;
  }
  // If they are listed: as `consider` for the hand of n cards with each pair, which has no
  // symmetry. Each pair ascends, and no card of the hand lies among those of the pairs.
  void list_pairs(size_t n, std::span<const CardPair> pairs);
  // `is_full` says that the tree lets no card join the hand.
  void consider(std::span<const int> hand, const Order& stabiliser, bool is_full) {
    if (hand.size() < first_considered_) return;
    if (!only_counts_) return consider_in_full(hand, stabiliser, is_full);
    tally_.add(kFirstCounter, static_cast<int>(hand.size()), counters_[0].matches(hand),
               stabiliser);
  }
  // Whether a leaf can be considered with nothing known of it but its cards and its stabiliser.
  bool takes_leaves_together() const { return takes_leaves_together_; }
  // If so, as `consider` for these children of `hand`, which have no symmetry. The mask begins at
  // the card `first`.
  void consider_asymmetric(std::span<const int> hand, int first, std::span<const Word> children);
  // Makes ready for the children of `hand`.
  void descend(std::span<const int> hand);
  // The thread's tally, with what follows from it.
  Tally take_tally();

 private:
  void consider_in_full(std::span<const int> hand, const Order& stabiliser, bool is_full);
  StatisticLanes* lanes_of(const Statistic* statistic) const;
  void keep_alike(const TallyKey& key, uint64_t classes, Tally& kept) const;
  std::span<const int> cards_of(std::span<const int> hand);
  void descend_by(std::span<const int> cards);
  uint64_t matches(int counter, std::span<const int> cards) const;
  uint64_t value_of(const Measure& measure, int counter, const Side& side,
                    std::span<const int> cards);
  bool meets_conditions(const Side& side, std::span<const int> cards, const Order& stabiliser);
  std::span<const int> sorted_cards(std::span<const int> cards);
  std::span<const int> sorted_complement(std::span<const int> cards);

  const TreePlan& plan_;
  const Restriction* restriction_;
  ThreadTally& tally_;
  ClassSink* sink_;
  std::span<const uint64_t> given_matches_;
  bool keeps_every_leaf_;
  bool is_decided_by_tally_;
  size_t first_considered_ = 0;  // a smaller hand is neither wanted nor counted
  bool only_counts_ = false;
  bool only_lists_ = false;
  bool counts_jointly_ = false;
  bool takes_leaves_together_ = false;
  const Control unstoppable_;  // a class is half tallied by the time that it is considered
  std::optional<SymmetricHands> symmetric_;
  // A card that only a constraint closes still keeps a hand from being maximal.
  std::unique_ptr<Maximality> maximality_;
  std::optional<BlockCounts> blocks_;
  std::vector<MatchCounter> counters_;
  std::vector<std::pair<const Statistic*, std::unique_ptr<StatisticLanes>>> lanes_;
  std::vector<int> cards_;  // under a restriction: the given ones, then those of the units
  Order whole_order_;
  // For each number of cards: -1, the hand's cards in order, and a few times the size of the deck.
  AlignedRows<int> sorted_;
  std::vector<int> complement_;
  Hand spelt_;  // for a statistic
};

}  // namespace isodeck::search
