// The walk of the card tree: which children to enter, which to count in bulk, and what to hand
// back. The whole walker is compiled for each instruction set, since a call for each kernel is too
// dear.
#include <hwy/highway.h>

#include "search/methods/card_tree/path-inl.hpp"

#if defined(ISODECK_CARD_WALKER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_CARD_WALKER_INL
#undef ISODECK_CARD_WALKER_INL
#else
#define ISODECK_CARD_WALKER_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

template <class Canoniser>
class CardWalker final : public CardPath<Canoniser> {
  using Path = CardPath<Canoniser>;
  using Path::addable_cards, Path::canoniser_, Path::count_visited, Path::enter,
      Path::find_children, Path::find_children_from, Path::hand_, Path::leaf_depth_, Path::masks_at,
      Path::move_to, Path::needs_each_class_, Path::open_child, Path::placed_, Path::plan_,
      Path::record, Path::selector_, Path::step_down, Path::tally_, Path::words;

 public:
  template <class Tables>
  CardWalker(const TreePlan& plan, ClassSink* sink, const Control& control, const Tables& tables)
      : Path(plan, sink, control, tables),
        has_bulk_leaves_(!needs_each_class_ || selector_.only_counts() ||
                         selector_.takes_leaves_together()) {}

  std::vector<Branch> walk(const Branch& branch, const Requests& requests) override {
    try {
      move_to(branch.path);
    } catch (const Stopped&) {
      return {branch};
    }
    const int n = placed_;
    hand_back_.start(requests);
    if (branch.from == Branch::kWithRoot) record(0, masks_at(0));
    if (n < leaf_depth_) {
      find_children_from(n, branch.from);
      expand(n, masks_at(n));
    }
    std::reverse(undone_.begin(), undone_.end());
    return std::exchange(undone_, {});
  }

  double sample(const std::vector<int>& path, const Requests& requests,
                std::vector<int>& children) override {
    move_to(path);
    const int n = placed_;
    const ChildMasks masks = masks_at(n);
    hand_back_.start(requests);
    find_children_from(n, 0);
    // Siblings that are judged together must be timed together.
    if (n + (kJudgesSiblings ? 2 : 1) >= leaf_depth_) {
      expand(n, masks);
      undone_.clear();
    } else {
      for (const int card : CardsOf(masks.wins(), words())) {
        if (requests.pending != 0) break;
        if (!step_down(n, card)) continue;
        record(n + 1, masks_at(n + 1));
        children.push_back(card);
        canoniser_.pop(n, hand_.data());
      }
    }
    return hand_back_.seconds();
  }

  Tally take_tally() override {
    tally_.add(kEveryClass, leaf_depth_, 0, 1, std::exchange(asymmetric_leaves_, 0));
    return selector_.take_tally();
  }

 private:
  static constexpr bool kJudgesSiblings = Canoniser::kSiblings > 1;

  // Walks the subtrees of the children in `wins`. Returns false if it left some in undone_.
  HWY_INLINE bool expand(int n, ChildMasks masks) {
    return n + 1 < leaf_depth_ ? expand_branches(n, masks.start) : record_leaves(n, masks);
  }

  HWY_NOINLINE bool expand_branches(int n, Word* own_masks) {
    const ChildMasks masks{own_masks, words()};
    const ChildMasks children = masks_at(n + 1);
    const bool may_skip = kJudgesSiblings && !needs_each_class_ && n + 1 >= plan_.split_depth;
    for (CardsOf rest(masks.wins(), words()); rest != CardsOf::end();) {
      int cards[Canoniser::kSiblings];
      int count = 0;
      for (; count < Canoniser::kSiblings && rest != CardsOf::end(); ++rest) cards[count++] = *rest;
      try {
        for (int i = 0; i < count; ++i) open_child(n, cards[i], masks, children.after(i));
      } catch (const Stopped&) {
        return leave_undone(n, masks, cards[0]);
      }
      if constexpr (kJudgesSiblings) {
        canoniser_.judge_siblings(n, hand_.data(), cards, count, children.start);
      }
      for (int i = 0; i < count; ++i) {
        if (may_skip && tally_without_entering(n, cards[i], masks, children.after(i))) continue;
        if (!visit_child(n, cards[i], own_masks, children.after(i).start)) return false;
      }
    }
    return true;
  }

  HWY_NOINLINE bool visit_child(int n, int card, Word* parent_masks, Word* child_masks) {
    const ChildMasks parent{parent_masks, words()};
    const ChildMasks child{child_masks, words()};
    if (hand_back_.is_due()) return leave_undone(n, parent, card);
    try {
      if (!enter(n, card, parent)) return true;
    } catch (const Stopped&) {
      return leave_undone(n, parent, card);
    }
    record(n + 1, child);
    find_children(n + 1, child, kJudgesSiblings);
    const bool finished = expand(n + 1, child);
    canoniser_.pop(n, hand_.data());
    return finished || leave_undone(n, parent, card + 1);
  }

  // The commonest child is sure and has no symmetry, and below it are only sure leaves, or nothing.
  HWY_INLINE bool tally_without_entering(int n, int card, ChildMasks parent, ChildMasks child) {
    const unsigned word = static_cast<unsigned>(card) / 64;
    Word obstacles = (parent.ties()[word] | canoniser_.fixed_cards(n, word)) >> card % 64 & 1;
    const Word has_branches = n + 2 == leaf_depth_ ? 0 : ~Word{0};
    for (int w = 0; w < words(); ++w)
      obstacles |= child.ties()[w] | (child.wins()[w] & has_branches);
    if (obstacles != 0) return false;
    const int leaves = count_cards(child.wins(), words());
    tally_.add(kEveryClass, n + 1, addable_cards(child), 1, 1);
    asymmetric_leaves_ += leaves;
    count_visited(leaves + 1);
    return true;
  }

  HWY_INLINE bool record_leaves(int n, ChildMasks masks) {
    if (has_bulk_leaves_) {
      int asymmetric = 0;
      Word* in_bulk = leaves_in_bulk();
      for (int w = 0; w < words(); ++w) {
        const Word others = masks.ties()[w] | canoniser_.fixed_cards(n, w);
        asymmetric += std::popcount(in_bulk[w] = masks.wins()[w] & ~others);
        masks.wins()[w] &= others;
      }
      asymmetric_leaves_ += asymmetric;
      count_visited(asymmetric);
    }
    for (const int card : CardsOf(masks.wins(), words())) {
      if (hand_back_.is_due()) return leave_leaves_undone(n, masks, card);
      hand_[n] = card;
      try {
        if (!canoniser_.accept(n, hand_.data(), has_card(masks.ties(), card), false)) continue;
        if (plan_.problem.maximal) open_child(n, card, masks, masks_at(n + 1));
      } catch (const Stopped&) {
        return leave_leaves_undone(n, masks, card);
      }
      record(n + 1, masks_at(n + 1));
    }
    select_in_bulk(n);
    return true;
  }

  HWY_INLINE void select_in_bulk(int n) {
    const std::span leaves(leaves_in_bulk(), words());
    if (selector_.takes_leaves_together() && count_cards(leaves.data(), words()) > 0)
      selector_.consider_asymmetric(Path::first(n), 0, leaves);
    if (selector_.only_counts()) selector_.count_asymmetric(n, leaves);
  }

  // A leaf has no children, so this mask is free.
  Word* leaves_in_bulk() { return masks_at(leaf_depth_).wins(); }

  // The leaves from that card on will be met again, so those counted in bulk are taken back.
  HWY_NOINLINE bool leave_leaves_undone(int n, ChildMasks masks, int from) {
    if (has_bulk_leaves_) {
      uint64_t again = 0;
      for (const int card : CardsOf(leaves_in_bulk(), words())) {
        if (card < from) continue;
        remove_card(leaves_in_bulk(), card);
        ++again;
      }
      asymmetric_leaves_ -= again;
      count_visited(-again);
      select_in_bulk(n);
    }
    return leave_undone(n, masks, from);
  }

  HWY_NOINLINE bool leave_undone(int n, ChildMasks masks, int from) {
    for (const int card : CardsOf(masks.wins(), words())) {
      if (card < from) continue;
      undone_.push_back({{hand_.begin(), hand_.begin() + n}, card});
      break;
    }
    return false;
  }

  const bool has_bulk_leaves_;
  uint64_t asymmetric_leaves_ = 0;  // not in the tally yet
  HandBack hand_back_;
  std::vector<Branch> undone_;
};

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // ISODECK_CARD_WALKER_INL
