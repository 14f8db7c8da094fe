// The walk beside a layer where the hands above the leaves need only be tallied. It meets the hands
// that the plain walk of walker-inl.hpp does, but a child with no tie and no symmetry is a class
// with a stabiliser of order 1, and is tallied in the loop that judges it.
#include <hwy/highway.h>

#include "search/methods/layer_tree/path-inl.hpp"
#include "search/methods/layer_tree/plain_counts.hpp"

#if defined(ISODECK_LAYER_BULK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_LAYER_BULK_INL
#undef ISODECK_LAYER_BULK_INL
#else
#define ISODECK_LAYER_BULK_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

template <class Kernels, int kMostWords, int kDeckWords>
class BulkLayerPath : public LayerPath<Kernels, kMostWords, kDeckWords> {
 protected:
  using Path = LayerPath<Kernels, kMostWords, kDeckWords>;
  using Path::follow_card, Path::addable_, Path::counters_, Path::deepest_, Path::descend_counters,
      Path::first, Path::hand_, Path::hand_back_, Path::has, Path::is_constrained_, Path::lanes,
      Path::leaders_, Path::leaf_depth_, Path::leave_undone, Path::nodes_, Path::look,
      Path::open_child, Path::only_tallies_, Path::order_, Path::record,
      Path::record_asymmetric_leaves, Path::record_class, Path::record_tie, Path::refuse_large_hand,
      Path::rest_of, Path::selector_, Path::tables_, Path::tally_, Path::visited, Path::visited_,
      Path::weights_, Path::words;
  using typename Path::Node, typename Path::Symmetry;

  BulkLayerPath(const TreePlan& plan, ClassSink* sink, const Control& control,
                std::shared_ptr<const LayerTables> tables)
      : Path(plan, sink, control, std::move(tables)),
        plain_(plan, deepest_),
        counts_pairs_(!is_constrained_ &&
                      (!only_tallies_ || counters_.empty() || plain_.has_leaves_by_matches())),
        unwatched_(tables_->rest),
        most_pairs_(size_t{1} * tables_->rest * tables_->rest / 2 + 2),
        pairs_(1, most_pairs_) {}

  void flush_counts() { plain_.move_into(tally_); }

  // Walks the subtrees of these children. False if it left some in undone_.
  HWY_NOINLINE bool grow_in_bulk(int n, const Word* children) {
    const Node& node = nodes_[n];
    const bool is_last = n + 1 == leaf_depth_;
    if (n == deepest_) refuse_large_hand();
    for (int w = 0; w < words(); ++w) {
      for (Word rest = children[w]; rest != 0; rest &= rest - 1) {
        const int card = 64 * w + std::countr_zero(rest);
        if (hand_back_.is_due()) [[unlikely]]
          return leave_bulk_undone(n, card);
        hand_[n] = card;
        const bool goes_on = open_child(n, card) && !is_last;
        if (!has(node.settled, card)) [[unlikely]] {
          order_.set(1);
          const Symmetry& symmetry = *node.symmetry;
          if (has(goes_on ? symmetry.looks : symmetry.doubts, card) && !look(n, goes_on)) continue;
          record(n, card);
        }
        if (!goes_on) continue;
        if (n + 2 == leaf_depth_) {
          if (n + 1 == deepest_) refuse_large_hand();
          record_leaves(n, card);
        } else if (n + 3 == leaf_depth_ && ends_in_pairs(nodes_[n + 1])) {
          !only_tallies_      ? count_last_two<Leaves::kSelected>(n, card)
          : counters_.empty() ? count_last_two<Leaves::kCounted>(n, card)
                              : count_last_two<Leaves::kByMatches>(n, card);
        } else if (Word next[kMostWords];
                   descend_and_settle(n, card, next) && !grow_in_bulk(n + 1, next)) {
          return leave_bulk_undone(n, card + 1);
        }
      }
    }
    visited.store(visited_, std::memory_order_relaxed);
    return true;
  }

 private:
  enum class Leaves { kCounted, kByMatches, kSelected };

  // Makes the node of the hand of n cards and this one. Most of its children have no tie and need
  // no look; they are tallied in the same loop, without a branch. Leaves in `next` those that are
  // not, or that may go on, and returns whether there are any.
  HWY_INLINE bool descend_and_settle(int n, int card, Word* next) {
    Node& child = nodes_[n + 1];
    if (n + 1 == deepest_) refuse_large_hand();
    follow_card(n, card, words());
    if (!is_constrained_) {
      settle(n, card, next, [](size_t /*card*/) { return nullptr; });
    } else if (addable_.is_tabled()) {
      settle(n, card, next, addable_.step(n, card));
    } else {
      for (int w = 0; w < words(); ++w) addable_.descend(first(n), card, 64 * w, child.open[w]);
      settle(n, card, next, [&](size_t other) HWY_ATTR { return addable_.with(n + 1, other); });
    }
    descend_counters(n, card, child.open, words());
    Word any = 0;
    for (int w = 0; w < words(); ++w) any |= next[w];
    return any != 0;
  }

  // `addable_with` gives the cards that the patterns leave beside each child, or nullptr for all.
  template <class AddableWith>
  HWY_INLINE void settle(int n, int card, Word* next, AddableWith addable_with) {
    constexpr bool kAvoids = !std::is_null_pointer_v<decltype(addable_with(0))>;
    const Node& node = nodes_[n];
    Node& child = nodes_[n + 1];
    child.row = node.children + card * lanes();
    uint64_t* const by_addable = plain_.by_addable(n + 2);
    for (int w = 0; w < words(); ++w) {
      const Word unwatched = ~child.symmetry->looks[w];
      Word hopeful = 0;
      Word clear = 0;
      Word going_on = kAvoids ? 0 : ~Word{0};
      const auto visit = [&](size_t other, Standing standing, Word later) ISODECK_INLINED {
        hopeful |= standing.is_hopeful << other % 64;
        clear |= standing.is_clear << other % 64;
        if constexpr (kAvoids) {
          const auto addable = addable_with(other);
          later &= addable[w];
          for (int v = w + 1; v < words(); ++v) later |= addable[v] & child.open[v];
          going_on |= Word{later != 0} << other % 64;
          by_addable[count_cards(&addable[0], addable_.words())] +=
              standing.is_clear & unwatched >> other % 64;
        }
      };
      const Word ties = Kernels::add_card_rows(weights_, {node.row, node.children, card}, 64 * w,
                                               child.open[w], child.children, visit);
      const Word plain = clear & unwatched;
      visited_ += std::popcount(plain);
      if (!kAvoids) *by_addable += std::popcount(plain);
      tally_matches(n + 1, w, plain);
      child.open[w] = hopeful;
      child.settled[w] = hopeful & unwatched & ~ties;
      next[w] = hopeful & child.symmetry->firsts[w] & (going_on | ~child.settled[w]);
    }
  }

  // Of these children of the hand of n cards, which are classes with no symmetry.
  HWY_INLINE void tally_matches(int n, int word, Word children) {
    for (int series = kFirstCounter; const MatchLanes<Kernels>& counter : counters_) {
      counter.group_children(n, 64 * word, children, [&](uint64_t matches, int classes) {
        tally_.add(series, n + 1, matches, 1, classes);
      });
      ++series;
    }
  }

  // The children from that card on will be met again, so those that were settled are taken back.
  HWY_NOINLINE bool leave_bulk_undone(int n, int from) {
    for (const int card : CardsOf(nodes_[n].settled, words())) {
      if (card < from || !Kernels::all_behind(weights_, nodes_[n].children + card * lanes()))
        continue;
      constexpr uint64_t kOneLess = -1;
      --visited_;
      --plain_.by_addable(n + 1)[is_constrained_ ? addable_.count_with(n, card) : 0];
      for (int i = 0; i < counters_.size(); ++i)
        tally_.add(kFirstCounter + i, n + 1, counters_[i].with(n, card), 1, kOneLess);
    }
    return leave_undone(n, from);
  }

  bool ends_in_pairs(const Node& node) const {
    return counts_pairs_ && node.symmetry->symmetries.empty() && leaders_.group().is_listed();
  }

  // With no pattern to avoid and no symmetry, the last two levels below the hand of n cards and
  // this one are its open cards and their pairs. Only those with a watched card are taken one by
  // one.
  template <Leaves kLeaves>
  HWY_NOINLINE void count_last_two(int n, int card) {
    constexpr bool kByMatches = kLeaves == Leaves::kByMatches;
    const Node& parent = nodes_[n];
    Node& node = nodes_[n + 1];
    const Symmetry& symmetry = *node.symmetry;
    node.row = parent.children + card * lanes();
    follow_card(n, card, words());
    uint32_t* const cards = unwatched_.data();
    size_t count = 0;
    const Lane* const gains = kByMatches ? counters_[0].gains(n + 1) : nullptr;
    uint64_t* const by_gain =
        kByMatches ? plain_.parents_by_matches() + counters_[0].total(n + 1) : nullptr;
    for (int w = 0; w < words(); ++w) {
      const Word unwatched = ~symmetry.watched[w];
      Word hopeful = 0;
      Word clear = 0;
      uint64_t plain = 0;
      const auto visit = [&](size_t other, Standing standing, Word /*later*/) ISODECK_INLINED {
        hopeful |= standing.is_hopeful << other % 64;
        const Word is_plain = standing.is_clear & unwatched >> other % 64;
        plain += is_plain;
        if constexpr (kByMatches) by_gain[gains[other]] += is_plain;
        if constexpr (kLeaves == Leaves::kSelected) clear |= is_plain << other % 64;
        cards[count] = other;
        count += standing.is_hopeful & unwatched >> other % 64;
      };
      const Word ties = Kernels::add_card_rows(weights_, {parent.row, parent.children, card},
                                               64 * w, node.open[w], node.children, visit);
      node.open[w] = hopeful;
      visited_ += plain;
      *plain_.by_addable(n + 2) += plain;
      if constexpr (kLeaves == Leaves::kSelected) tally_matches(n + 1, w, clear);
      for (Word rest = ties & unwatched; rest != 0; rest &= rest - 1)
        record_tie(n + 1, hand_[n + 1] = 64 * w + std::countr_zero(rest));
    }
    descend_counters(n, card, node.open, words());
    count_pairs<kLeaves>(n + 1, {cards, count});
    for (int w = 0; w < words(); ++w) {
      for (Word rest = node.open[w] & symmetry.watched[w]; rest != 0; rest &= rest - 1)
        count_with_watched(n + 1, 64 * w + std::countr_zero(rest));
    }
  }

  template <Leaves kLeaves>
  HWY_INLINE void count_pairs(int n, std::span<const uint32_t> cards) {
    constexpr bool kByMatches = kLeaves == Leaves::kByMatches;
    const Node& node = nodes_[n];
    uint64_t leaves = 0;
    alignas(64) Lane matches[kPairSlots][MatchLanes<Kernels>::kMostCards];
    uint64_t* const by_matches = plain_.leaves_by_matches();
    CardPair* const last = pairs_[0] + most_pairs_ - 1;
    const auto visitor_of = [&](size_t one, size_t slot) ISODECK_INLINED {
      if constexpr (kByMatches) counters_[0].find_with_pairs(n, one, words(), matches[slot]);
      return [&, one, slot](size_t other, Word is_clear) ISODECK_INLINED {
        if constexpr (kLeaves == Leaves::kSelected)
          *(last - leaves) = {static_cast<int>(one), static_cast<int>(other)};
        leaves += is_clear;
        if constexpr (kByMatches)
          by_matches[slot * PlainCounts::kMatchRow + matches[slot][other]] += is_clear;
      };
    };
    CardPair* const end =
        Kernels::judge_pairs(weights_, node.row, node.children, cards, pairs_[0], visitor_of);
    plain_.leaves() += leaves;
    visited_ += leaves;
    if constexpr (kLeaves == Leaves::kSelected) select_pairs(n, {last + 1 - leaves, leaves});
    nodes_[n + 1].symmetry = node.symmetry;
    for (const CardPair& pair : std::span(pairs_[0], end)) record_pair(n, pair, true);
  }

  // The cards of the rest ascend, and are all below the layer's. So every pair goes to the same
  // place in the sorted hand.
  HWY_INLINE void select_pairs(int n, std::span<const CardPair> pairs) {
    if (counters_.empty()) return selector_.list_pairs(n, pairs);
    selector_.count_jointly(
        pairs, [&](size_t i, CardPair pair) HWY_ATTR { return counters_[i].with(n, pair); });
  }

  HWY_INLINE void record_pair(int n, CardPair pair, bool is_tie) {
    hand_[n] = pair.first;
    follow_card(n, pair.first, words());
    record_doubtful_leaf(n, pair.first, pair.second, is_tie);
  }

  // As the second of a pair whose first is not watched, and then as the first of any.
  HWY_INLINE void count_with_watched(int n, int watched) {
    const Node& node = nodes_[n];
    nodes_[n + 1].symmetry = node.symmetry;
    for (int w = 0; w <= (kMostWords == 1 ? 0 : watched / 64); ++w) {
      const Word below =
          kMostWords > 1 && w < watched / 64 ? ~Word{0} : (Word{1} << watched % 64) - 1;
      Word ties = 0;
      const Word wins =
          Kernels::judge_leaves(weights_, {node.row, node.children, watched}, 64 * w,
                                node.open[w] & ~node.symmetry->watched[w] & below, ties);
      for (Word rest = wins | ties; rest != 0; rest &= rest - 1)
        record_pair(n, {64 * w + std::countr_zero(rest), watched}, (ties & rest & -rest) != 0);
    }
    hand_[n] = watched;
    const bool goes_on = open_child(n, watched);
    if (!look(n, goes_on)) return;
    record(n, watched);
    if (goes_on) record_leaves(n, watched);
  }

  // Of the hand of n cards and this one.
  HWY_INLINE void record_leaves(int n, int card) {
    const Node& node = nodes_[n];
    const Node& child = nodes_[n + 1];
    follow_card(n, card, words());
    for (int w = kMostWords == 1 ? 0 : card / 64; w < words(); ++w) {
      Word ties = 0;
      const Word wins = Kernels::judge_leaves(weights_, {node.row, node.children, card}, 64 * w,
                                              child.open[w] & child.symmetry->firsts[w], ties);
      const Word doubts = ties | (wins & child.symmetry->doubts[w]);
      const Word plain = wins & ~doubts;
      if (only_tallies_) {
        plain_.leaves() += std::popcount(plain);
        visited_ += std::popcount(plain);
        tally_matches(n + 1, w, plain);
      } else if (plain != 0) {
        record_asymmetric_leaves(n + 1, 64 * w, plain);
      }
      for (Word rest = doubts; rest != 0; rest &= rest - 1)
        record_doubtful_leaf(n, card, 64 * w + std::countr_zero(rest), (ties & rest & -rest) != 0);
    }
  }

  // A child of that hand, in which no layer is ahead.
  HWY_INLINE void record_doubtful_leaf(int n, int card, int leaf, bool is_tie) {
    hand_[n + 1] = leaf;
    if (is_tie || !leaders_.group().is_listed()) [[unlikely]]
      return record_slow_leaf(n, card, leaf);
    const uint64_t order = leaders_.leaf_order(*nodes_[n + 1].symmetry, rest_of(n + 2));
    if (!only_tallies_) return select_leaf(n + 1, leaf, order);
    // The order is 0 too often for a branch, so such a leaf adds no class.
    const uint64_t classes = order > 0 ? 1 : 0;
    visited_ += classes;
    tally_.add(kEveryClass, n + 2, 0, order, classes);
    if (!counters_.empty())
      tally_.add(kFirstCounter, n + 2, counters_[0].with(n + 1, leaf), order, classes);
  }

  HWY_NOINLINE void select_leaf(int n, int leaf, uint64_t order) {
    if (order == 0) return;
    order_.set(order);
    record_class(n, leaf);
  }

  HWY_NOINLINE void record_slow_leaf(int n, int card, int leaf) {
    const Node& node = nodes_[n];
    Kernels::add_card_rows(weights_, {node.row, node.children, card}, leaf, 1,
                           nodes_[n + 1].children, [](auto... /*unused*/) {});
    if (look(n + 1, false)) record(n + 1, leaf);
  }

  PlainCounts plain_;  // not in the tally yet
  const bool counts_pairs_;
  std::vector<uint32_t> unwatched_;
  // The tied pairs fill this from its start, and those for the selector from its end.
  const size_t most_pairs_;
  AlignedRows<CardPair> pairs_;
};

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // ISODECK_LAYER_BULK_INL
