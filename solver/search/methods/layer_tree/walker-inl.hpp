// The walk of the layer tree. InnerTree gives the hands within the own layer, Leaders the sets of
// the rest beside them, and LayerTies settles which of several layers with one score is canonical.
//
// A path is the layer's cards, and then the rest's in ascending order. A hand on it need not be
// canonical, but one with a hopeless lead has nothing canonical below it (layer_tables.cpp), and
// nor has any hand that holds it, so its last card is closed for the whole subtree.
#include <hwy/highway.h>

#include "search/methods/layer_tree/bulk-inl.hpp"

#if defined(ISODECK_LAYER_WALKER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_LAYER_WALKER_INL
#undef ISODECK_LAYER_WALKER_INL
#else
#define ISODECK_LAYER_WALKER_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

template <class Kernels, int kMostWords, int kDeckWords>
class LayerWalker final : public BulkLayerPath<Kernels, kMostWords, kDeckWords> {
  using Base = BulkLayerPath<Kernels, kMostWords, kDeckWords>;
  using Base::enter_rest, Base::enter_layer, Base::first, Base::flush_counts, Base::grow_in_bulk,
      Base::hand_back_, Base::inner_, Base::is_bulk_, Base::is_in_layer, Base::leaders_,
      Base::leaf_depth_, Base::leave_undone, Base::nodes_, Base::move_to, Base::order_, Base::plan_,
      Base::record, Base::record_root, Base::layer_candidates, Base::selector_, Base::start_rest,
      Base::tables_, Base::undone_, Base::visited, Base::visited_, Base::words;
  using typename Base::Node;

 public:
  LayerWalker(const TreePlan& plan, ClassSink* sink, const Control& control,
              std::shared_ptr<const LayerTables> tables)
      : Base(plan, sink, control, std::move(tables)) {}

  std::vector<Branch> walk(const Branch& branch, const Requests& requests) override {
    if (!move_to(branch.path)) return {branch};
    hand_back_.start(requests);
    if (branch.from == Branch::kWithRoot) record_root();
    expand(static_cast<int>(branch.path.size()), branch.from);
    visited.store(visited_, std::memory_order_relaxed);
    std::ranges::reverse(undone_);
    return std::exchange(undone_, {});
  }

  double sample(const std::vector<int>& path, const Requests& requests,
                std::vector<int>& children) override {
    if (!move_to(path)) throw Stopped();
    const int n = static_cast<int>(path.size());
    hand_back_.start(requests);
    sampled_ = n + 2 < leaf_depth_ ? &children : nullptr;
    expand(n, 0);
    sampled_ = nullptr;
    undone_.clear();
    visited.store(visited_, std::memory_order_relaxed);
    return hand_back_.seconds();
  }

  Tally take_tally() override {
    flush_counts();
    return selector_.take_tally();
  }

 private:
  // Walks the subtrees of the children from that card on. False if it left some in undone_.
  HWY_NOINLINE bool expand(int n, int from) {
    if (n == leaf_depth_) return true;
    Node& node = nodes_[n];
    Word children[kMostWords];
    Word any = 0;
    for (int w = 0; w < words(); ++w) {
      const int skipped = std::clamp(from - 64 * w, 0, 64);
      any |= children[w] = skipped < 64 ? node.open[w] & ~Word{0} << skipped : 0;
    }
    if (any != 0) {
      if (is_in_layer(n)) start_rest(n);
      for (int w = 0; w < words(); ++w) children[w] &= node.symmetry->firsts[w];
      std::fill_n(node.settled, words(), 0);
      const bool in_bulk = is_bulk_ && n >= plan_.split_depth && sampled_ == nullptr;
      if (!(in_bulk ? grow_in_bulk(n, children) : grow(n, children))) return false;
    }
    return !is_in_layer(n) || grow_layer(n, from);
  }

  bool grow_layer(int n, int from) {
    for (const int inner_card : layer_candidates(n)) {
      const int card = tables_->rest + inner_card;
      if (card < from || !plan_.is_in_shard(first(n), card)) continue;
      if (hand_back_.is_due()) return leave_undone(n, card);
      if (!enter_layer(n, card)) continue;
      leaders_.group().find_order(inner_.stabiliser(n + 1).order, order_);
      if (!finish_child(n, card)) return leave_undone(n, card + 1);
    }
    return true;
  }

  bool grow(int n, const Word* children) {
    if (n + 1 == leaf_depth_ && Base::judges_leaves_) return grow_leaves(n, children);
    for (const int card : CardsOf(children, words())) {
      if (!plan_.is_in_shard(first(n), card)) continue;
      if (hand_back_.is_due()) return leave_undone(n, card);
      if (enter_rest(n, card) && !finish_child(n, card)) return leave_undone(n, card + 1);
    }
    return true;
  }

  // Most leaves have no tie and need no look. They are picked out with no branch, and are classes
  // with no symmetry.
  bool grow_leaves(int n, const Word* children) {
    const Node& node = nodes_[n];
    const LayerStep step{nodes_[n - 1].row, nodes_[n - 1].children, Base::hand_[n - 1]};
    for (int w = 0; w < words(); ++w) {
      if (children[w] == 0) continue;
      if (hand_back_.is_due()) return leave_undone(n, 64 * w + std::countr_zero(children[w]));
      Word ties = 0;
      const Word clear = Kernels::judge_leaves(Base::weights_, step, 64 * w, children[w], ties);
      const Word plain = clear & ~node.symmetry->doubts[w];
      if (plain != 0) Base::record_asymmetric_leaves(n, 64 * w, plain);
      const Word others = (clear | ties) & ~plain;
      if (others == 0) continue;
      Kernels::add_card_rows(Base::weights_, step, 64 * w, others, node.children,
                             [](auto... /*unused*/) {});
      for (const int bit : CardsOf(&others, 1)) {
        if (enter_rest(n, 64 * w + bit)) record(n, 64 * w + bit);
      }
    }
    return true;
  }

  bool finish_child(int n, int card) {
    record(n, card);
    if (sampled_ == nullptr) return expand(n + 1, 0);
    sampled_->push_back(card);
    return true;
  }

  std::vector<int>* sampled_ = nullptr;
};

template <class Kernels, int kMostWords = words_for(kMaxTunedCards), int kDeckWords = 0>
WalkerMaker layer_walkers_with(const std::shared_ptr<const LayerTables>& tables) {
  return [tables](const TreePlan& plan, ClassSink* sink,
                  const Control& control) -> std::unique_ptr<Walker> {
    return std::make_unique<LayerWalker<Kernels, kMostWords, kDeckWords>>(plan, sink, control,
                                                                          tables);
  };
}

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // ISODECK_LAYER_WALKER_INL
