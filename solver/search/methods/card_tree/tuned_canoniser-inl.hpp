// The tuned canoniser: a scorer decides nearly every child in vector code, the stabiliser is passed
// down the tree, and the tie breaker gets what is left. Its members are described in path-inl.hpp.
#include <hwy/highway.h>

#include "search/methods/card_tree/scorers/binary_scorer-inl.hpp"
#include "search/methods/card_tree/scorers/hyperplane_scorer-inl.hpp"
#include "search/methods/card_tree/scorers/pair_scorer-inl.hpp"
#include "search/methods/card_tree/scorers/parallelogram_scorer-inl.hpp"
#include "search/methods/card_tree/scorers/secant_scorer-inl.hpp"
#include "search/methods/card_tree/scorers/ternary_scorer-inl.hpp"
#include "search/methods/card_tree/stabiliser_stack.hpp"
#include "search/methods/card_tree/walker-inl.hpp"

#if defined(ISODECK_TUNED_CANONISER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_TUNED_CANONISER_INL
#undef ISODECK_TUNED_CANONISER_INL
#else
#define ISODECK_TUNED_CANONISER_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

template <class Scorer>
class TunedCanoniser {
  using Tables = typename Scorer::Tables;

 public:
  static constexpr int kSiblings = Scorer::kSiblings;
  static constexpr int kWords = Scorer::kWords;

  TunedCanoniser(const std::shared_ptr<const Tables>& tables, const TreePlan& plan,
                 const Control& control)
      : TunedCanoniser(tables, plan.action, plan.depth, control) {}
  TunedCanoniser(const std::shared_ptr<const Tables>& tables, const Action& action, int depth,
                 const Control& control)
      : tables_(tables),
        scorer_(*tables, depth),
        stabilisers_(tables->deck, action, depth, control),
        tie_breaker_(tables->make_tie_breaker(action, control)) {}

  HWY_INLINE void keep_leaders(int n, Word* cards) {
    if (!stabilisers_[n].is_trivial()) keep_orbit_leaders(n, cards);
  }

  HWY_INLINE void judge(int n, int* hand, ChildMasks masks) { scorer_.judge(n, hand, masks); }

  HWY_INLINE void judge_siblings(int n, int* hand, const int* cards, int count, Word* masks) {
    scorer_.judge_siblings(n, hand, cards, count, masks);
  }

  HWY_INLINE Word fixed_cards(int n, int word) const {
    return stabilisers_[n].is_trivial() ? 0 : stabilisers_[n].fixed[word];
  }

  // An outright winner is fixed by every symmetry of the child, so it brings no new ones.
  HWY_INLINE bool accept(int n, const int* hand, bool tied, bool goes_on) {
    if (tied) [[unlikely]]
      return break_tie(n, hand, goes_on);
    if (stabilisers_[n].is_trivial()) [[likely]] {
      stabilisers_.make_trivial(n + 1);
    } else {
      stabilisers_.descend({hand, n + size_t{1}}, alone_, goes_on);
    }
    return true;
  }

  const StabiliserStack::Group& stabiliser(int n) const { return stabilisers_[n]; }
  const Order& order(int n) const { return stabilisers_[n].order; }
  HWY_INLINE void push(int n, const int* hand) { scorer_.push(n, hand); }
  HWY_INLINE void pop(int n, const int* hand) { scorer_.pop(n, hand); }

 protected:
  Scorer& scorer() { return scorer_; }

 private:
  HWY_NOINLINE void keep_orbit_leaders(int n, Word* cards) {
    StabiliserStack::Group& group = stabilisers_[n];
    if (!group.is_listed) return stabilisers_.keep_generated_leaders(group, cards);
    Scorer::Kernels::find_orbits(group.maps.data(), static_cast<int>(group.maps.size()),
                                 blocks_for(tables_->deck.size()), cards, group.fixed.data(),
                                 group.per_card.data());
    stabilisers_.add_idle_maps(group, cards);
  }

  HWY_NOINLINE bool break_tie(int n, const int* hand, bool goes_on) {
    const std::span child(hand, n + 1);
    if (!scorer_.describe_tie(n, hand, tie_)) return false;
    const bool is_alone = tie_.rivals.empty();
    if (!is_alone && !tie_breaker_->accepts(child, tie_, goes_on)) return false;
    stabilisers_.descend(child, is_alone ? alone_ : tie_breaker_->orbit(), goes_on);
    return true;
  }

  std::shared_ptr<const Tables> tables_;
  Scorer scorer_;
  StabiliserStack stabilisers_;
  std::unique_ptr<TieBreaker> tie_breaker_;
  Tie tie_;
  const NewOrbit alone_;
};

template <class Scorer>
WalkerMaker scored_walkers(const AnyTables& any) {
  const auto tables = std::get<std::shared_ptr<const typename Scorer::Tables>>(any);
  return [tables](const TreePlan& plan, ClassSink* sink,
                  const Control& control) -> std::unique_ptr<Walker> {
    return std::make_unique<CardWalker<TunedCanoniser<Scorer>>>(plan, sink, control, tables);
  };
}

template <class Kernels>
WalkerMaker hyperplane_walkers(const AnyTables& tables) {
  const HyperplaneTables& planes = *std::get<std::shared_ptr<const HyperplaneTables>>(tables);
  if (BinaryScorer<Kernels>::suits(planes)) return scored_walkers<BinaryScorer<Kernels>>(tables);
  if (TernaryScorer<Kernels>::suits(planes)) return scored_walkers<TernaryScorer<Kernels>>(tables);
  return scored_walkers<HyperplaneScorer<Kernels>>(tables);
}

template <class Kernels>
WalkerMaker walkers_with(const AnyTables& tables) {
  if (std::holds_alternative<std::shared_ptr<const SecantTables>>(tables))
    return scored_walkers<SecantScorer<Kernels>>(tables);
  if (const auto* corners = std::get_if<std::shared_ptr<const ParallelogramTables>>(&tables)) {
    if constexpr (!std::is_same_v<Kernels, ScalarKernels>) {
      if ((*corners)->blocks == 3) return scored_walkers<ParallelogramScorer<Kernels, 3>>(tables);
    }
    return scored_walkers<ParallelogramScorer<Kernels>>(tables);
  }
  const auto* pairs = std::get_if<std::shared_ptr<const PairTables>>(&tables);
  if (pairs == nullptr) return hyperplane_walkers<Kernels>(tables);
  if constexpr (!std::is_same_v<Kernels, ScalarKernels>) {
    // On short rows, the loops would cost as much as the work in them.
    if ((*pairs)->blocks == 2) return scored_walkers<PairScorer<Kernels, 2>>(tables);
    if ((*pairs)->blocks == 3) return scored_walkers<PairScorer<Kernels, 3>>(tables);
  }
  return scored_walkers<PairScorer<Kernels>>(tables);
}

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // ISODECK_TUNED_CANONISER_INL
