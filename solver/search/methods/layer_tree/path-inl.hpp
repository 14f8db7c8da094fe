// A path of the layer tree: what is known of each hand on it, the step to a child, and the record
// of a class. walker-inl.hpp says which steps to take, and why that is right.
#include <hwy/highway.h>

#include "core/error.hpp"
#include "kernels/vector_target-inl.hpp"
#include "search/methods/layer_tree/closings-inl.hpp"
#include "search/methods/layer_tree/inner_tree.hpp"
#include "search/methods/layer_tree/leaders-inl.hpp"
#include "search/methods/layer_tree/ties-inl.hpp"
#include "search/methods/tree/selector.hpp"
#include "search/methods/tree/walker.hpp"
#include "search/run/method.hpp"

#if defined(ISODECK_LAYER_PATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_LAYER_PATH_INL
#undef ISODECK_LAYER_PATH_INL
#else
#define ISODECK_LAYER_PATH_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

// A mask of the rest has at most kMostWords words. One of the deck has kDeckWords, unless that is
// 0.
template <class Kernels, int kMostWords, int kDeckWords>
class LayerPath : public Walker {
 protected:
  using Symmetry = typename Leaders<Kernels, kMostWords>::State;

  struct Node {
    const Lead* row = nullptr;
    Lead* children = nullptr;  // the row with each card that may join
    const Symmetry* symmetry = nullptr;
    Word open[kMostWords] = {};     // the cards of the rest that may join, now or later
    Word settled[kMostWords] = {};  // those whose children were tallied as the node was made
  };

  LayerPath(const TreePlan& plan, ClassSink* sink, const Control& control,
            std::shared_ptr<const LayerTables> tables)
      : plan_(plan),
        control_(control),
        tables_(std::move(tables)),
        weights_(tables_->weights),
        words_(words_for(tables_->rest)),
        leaf_depth_(plan.depth),
        deepest_(std::min(plan.depth, kMostLayerTreeHand)),
        is_constrained_(plan.is_constrained()),
        inner_(*tables_, std::min(deepest_, tables_->layer_cards), unstoppable_),
        leaders_(*tables_, deepest_, unstoppable_),
        ties_(*tables_, plan.action),
        addable_(plan, deepest_, unstoppable_),
        counters_(match_lanes(plan, deepest_, unstoppable_)),
        matches_(counters_.size()),
        tally_(kFirstCounter + static_cast<int>(plan.counters.size()), deepest_),
        selector_(plan, tally_, sink, unstoppable_, matches_),
        only_tallies_(selector_.is_decided_by_tally() && has_all_counters()),
        is_bulk_(only_tallies_ || (selector_.wants_just_leaves() && has_all_counters())),
        judges_leaves_(!is_bulk_ && !plan.problem.maximal && leaf_depth_ > 1 &&
                       plan.split_depth < leaf_depth_),
        hand_(deepest_ + 1),
        rows_(deepest_ + 1, size_t{1} * weights_.cards * weights_.lanes),
        nodes_(deepest_ + 1) {
    for (int n = 0; n <= deepest_; ++n) nodes_[n].children = rows_[n];
    std::copy_n(tables_->first_rows(), weights_.cards * weights_.lanes, rows_[0]);
    nodes_[0].row = tables_->empty_row();
  }

  // All the plan's counters, or none: the selector then keeps its own.
  static std::vector<MatchLanes<Kernels>> match_lanes(const TreePlan& plan, int depth,
                                                      const Control& control) {
    std::vector<MatchLanes<Kernels>> all;
    for (const CounterPlan& counter : plan.counters) {
      if (!MatchLanes<Kernels>::suits(plan, counter, depth)) return {};
      all.emplace_back(plan, counter.pattern, depth, control);
    }
    return all;
  }

  bool has_all_counters() const { return counters_.size() == plan_.counters.size(); }
  int words() const { return kMostWords == 1 ? 1 : words_; }
  size_t lanes() const { return Kernels::kFixedLanes != 0 ? Kernels::kFixedLanes : weights_.lanes; }
  std::span<const int> first(int n) const { return {hand_.data(), static_cast<size_t>(n)}; }
  std::span<const int> rest_of(int n) const { return first(n).subspan(in_layer_); }
  HWY_INLINE bool has(const Word* mask, unsigned card) const {
    return (mask[kMostWords == 1 ? 0 : card / 64] >> card % 64 & 1) != 0;
  }
  bool is_in_layer(int n) const { return n == 0 || hand_[n - 1] >= tables_->rest; }

  std::span<const int> layer_candidates(int n) {
    if (n == tables_->layer_cards) return {};
    return inner_.candidates(n, [&](int card) {
      return !is_constrained_ || n == 0 ||
             has_card(addable_.with(n - 1, hand_[n - 1]), tables_->rest + card);
    });
  }

  // These two make a child the current hand, if it is in the tree.
  bool enter_layer(int n, int card) {
    if (n == deepest_) refuse_large_hand();
    placed_ = std::min(placed_, n);
    hand_[n] = card;
    if (!inner_.enter(n, card - tables_->rest, n + 1 < leaf_depth_)) return false;
    if (n + 1 == leaf_depth_) return true;
    // A larger layer may have room for a card that is hopeless beside this one.
    Word cards[words_for(kMaxTunedCards)];
    std::fill_n(cards, plan_.words, 0);
    for (int other = 0; other < weights_.cards; ++other) add_card(cards, other);
    for (const int held : first(n + 1)) remove_card(cards, held);
    if (is_constrained_) std::copy_n(addable_.with(n, card), plan_.words, cards);
    descend_patterns(n, card, cards, plan_.words);
    descend_scores(n, card, cards, plan_.words);
    for (int other = tables_->rest; other < weights_.cards; ++other) remove_card(cards, other);
    std::copy_n(cards, words(), nodes_[n + 1].open);
    placed_ = n + 1;
    return true;
  }

  bool enter_rest(int n, int card) {
    if (n == deepest_) refuse_large_hand();
    hand_[n] = card;
    const bool goes_on = open_child(n, card) && n + 1 < leaf_depth_;
    const Symmetry& symmetry = *nodes_[n].symmetry;
    order_.set(1);
    if (has(goes_on ? symmetry.looks : symmetry.doubts, card) && !look(n, goes_on)) return false;
    if (!goes_on) return true;
    if (!judges_leaves_ || n + 2 < leaf_depth_)
      descend_scores(n, card, nodes_[n + 1].open, words());
    descend_patterns(n, card, nodes_[n + 1].open, words());
    return true;
  }

  void start_rest(int n) {
    in_layer_ = n;
    nodes_[n].symmetry = &leaders_.start(n, inner_.stabiliser(n));
  }

  // Returns whether any card may follow this one.
  HWY_INLINE bool open_child(int n, unsigned card) {
    const Node& node = nodes_[n];
    Node& child = nodes_[n + 1];
    child.symmetry = node.symmetry;
    Word any = 0;
    for (unsigned w = 0; w < words(); ++w) {
      const unsigned own_word = kMostWords == 1 ? 0 : card / 64;
      Word open = node.open[w] & (w == own_word ? ~Word{1} << card % 64 : -Word{w > own_word});
      if (is_constrained_) open &= addable_.with(n, card)[w];
      any |= child.open[w] = open;
    }
    return any != 0;
  }

  // Whether hand_[n] gives a leader. If so, order_ is that of its stabiliser.
  HWY_INLINE bool look(int n, bool goes_on) {
    if (!goes_on && leaders_.group().is_listed()) {
      order_.set(leaders_.leaf_order(*nodes_[n].symmetry, rest_of(n + 1)));
      return order_.small() != 0;
    }
    Node& child = nodes_[n + 1];
    child.symmetry = leaders_.look(*nodes_[n].symmetry, rest_of(n + 1), n + 1, child.open, order_);
    return child.symmetry != nullptr;
  }

  // Drops the hopeless cards.
  HWY_INLINE void descend_scores(int n, int card, Word* cards, int mask_words) {
    const Node& node = nodes_[n];
    Node& child = nodes_[n + 1];
    child.row = node.children + card * lanes();
    for (int w = 0; w < mask_words; ++w) {
      Kernels::add_card_rows(weights_, {node.row, node.children, card}, 64 * w, cards[w],
                             child.children, [&](size_t other, Standing standing, Word /*later*/) {
                               cards[w] ^= (standing.is_hopeful ^ 1) << other % 64;
                             });
    }
  }

  HWY_INLINE void descend_patterns(int n, int card, const Word* cards, int mask_words) {
    for (int w = 0; is_constrained_ && w < mask_words; ++w)
      addable_.descend(first(n), card, 64 * w, cards[w]);
    follow_card(n, card, mask_words);
    descend_counters(n, card, cards, mask_words);
  }

  // Makes the counters and the selector ready for the children of the hand of n cards and this one.
  HWY_INLINE void follow_card(int n, int card, int mask_words) {
    for (MatchLanes<Kernels>& counter : counters_) counter.add(n, card, mask_words);
    if (!only_tallies_) selector_.descend(first(n + 1));
  }

  HWY_INLINE void descend_counters(int n, int card, const Word* cards, int mask_words) {
    for (MatchLanes<Kernels>& counter : counters_) {
      for (int w = 0; n + 2 < leaf_depth_ && w < mask_words; ++w)
        counter.descend(first(n), card, 64 * w, cards[w], mask_words);
    }
  }

  // The hand of n cards and this one, if it is canonical. order_ is that of the maps that keep both
  // it and the own layer.
  HWY_NOINLINE void record(int n, int card) {
    if (n + 1 < plan_.first_tallied()) return;
    const Lead* row = nodes_[n].children + card * lanes();
    if (!Kernels::all_behind(weights_, row)) {
      const int orbit = Kernels::is_tie(weights_, row) ? ties_.own_orbit(first(n + 1), row) : 0;
      if (orbit == 0) return;
      order_.multiply(orbit);
    }
    record_class(n, card);
  }

  // The same if the hand is known to be canonical, and order_ is that of its stabiliser.
  HWY_INLINE void record_class(int n, int card) {
    const bool has_children = n + 1 < leaf_depth_;
    const int addable = is_constrained_ && (has_children || plan_.problem.maximal)
                            ? addable_.count_with(n, card)
                            : 0;
    tally_.add(kEveryClass, n + 1, has_children ? addable : 0, order_);
    ++visited_;
    for (size_t i = 0; i < counters_.size(); ++i) matches_[i] = counters_[i].with(n, card);
    if (!only_tallies_) return selector_.consider(first(n + 1), order_, addable == 0);
    if (!counters_.empty()) tally_.add(kFirstCounter, n + 1, matches_[0], order_);
  }

  // These children of the hand of n cards, among the 64 from `from` on, are canonical.
  HWY_NOINLINE void record_asymmetric_leaves(int n, int from, Word children) {
    tally_.add(kEveryClass, n + 1, 0, 1, std::popcount(children));
    visited_ += std::popcount(children);
    if (selector_.takes_leaves_together())
      return selector_.consider_asymmetric(first(n), from, {&children, 1});
    if (selector_.counts_jointly()) {
      return selector_.count_jointly(CardsOf(&children, 1), [&](size_t i, int bit) HWY_ATTR {
        return counters_[i].with(n, from + bit);
      });
    }
    order_.set(1);
    for (const int bit : CardsOf(&children, 1)) {
      hand_[n] = from + bit;
      for (size_t i = 0; i < counters_.size(); ++i) matches_[i] = counters_[i].with(n, from + bit);
      selector_.consider(first(n + 1), order_, false);
    }
  }

  HWY_INLINE void record_tie(int n, int card) {
    order_.set(1);
    record(n, card);
  }

  void record_root() {
    if (plan_.first_tallied() > 0) return;
    order_.set(plan_.action.order());
    tally_.add(kEveryClass, 0, is_constrained_ && leaf_depth_ > 0 ? weights_.cards : 0, order_);
    ++visited_;
    std::ranges::fill(matches_, 0);
    selector_.consider({}, order_, !is_constrained_);
  }

  HWY_NOINLINE bool leave_undone(int n, int from) {
    if (from < (is_in_layer(n) ? weights_.cards : tables_->rest))
      undone_.push_back({{hand_.begin(), hand_.begin() + n}, from});
    return false;
  }

  [[noreturn]] HWY_NOINLINE static void refuse_large_hand() {
    throw OutOfRoom(
        "the layer tree takes hands of at most {0} cards: use -n up to {0}, or --engine cards",
        kMostLayerTreeHand);
  }

  // Retraces a path, from where its layer leaves the last one. False if it is stopped.
  HWY_NOINLINE bool move_to(const std::vector<int>& path) {
    const auto shared = std::ranges::mismatch(first(placed_), path).in2 - path.begin();
    for (int n = static_cast<int>(shared); n < path.size(); ++n) {
      if (control_.stopped()) return false;
      if (!retrace(n, path[n])) throw CheckFailed("a branch to be walked is not in the tree");
    }
    return true;
  }

  bool retrace(int n, int card) {
    if (card >= tables_->rest) {
      return is_in_layer(n) && std::ranges::count(layer_candidates(n), card - tables_->rest) > 0 &&
             enter_layer(n, card);
    }
    if (!has(nodes_[n].open, card)) return false;
    placed_ = std::min(placed_, n);
    if (is_in_layer(n)) start_rest(n);
    return has(nodes_[n].symmetry->firsts, card) && enter_rest(n, card);
  }

  const TreePlan& plan_;
  const Control& control_;
  const Control unstoppable_;  // no one step is long on a deck that this tree takes
  const std::shared_ptr<const LayerTables> tables_;
  const LayerWeights weights_;
  const int words_;
  const int leaf_depth_;
  const int deepest_;
  const bool is_constrained_;
  InnerTree inner_;
  Leaders<Kernels, kMostWords> leaders_;
  LayerTies<Kernels> ties_;
  AddableCards<kDeckWords> addable_;
  std::vector<MatchLanes<Kernels>> counters_;
  std::vector<uint64_t> matches_;  // of the class being recorded
  ThreadTally tally_;
  Selector selector_;
  const bool only_tallies_;   // the selector need not hear of any class
  const bool is_bulk_;        // a hand above the leaves needs no more than a tally
  const bool judges_leaves_;  // together, so that only those in doubt need their rows
  std::vector<int> hand_;
  AlignedRows<Lead> rows_;
  std::vector<Node> nodes_;
  Order order_;
  int in_layer_ = 0;  // the cards of hand_ there
  int placed_ = 0;    // those of them whose levels are as they were made
  uint64_t visited_ = 0;
  HandBack hand_back_;
  std::vector<Branch> undone_;
};

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // ISODECK_LAYER_PATH_INL
