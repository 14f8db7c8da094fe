// Compiles the tuned engine for each vector instruction set.
#include "search/cards/vector_walkers.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/cards/vector_walkers_targets.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include "kernels/vector_kernels-inl.hpp"
#include "search/cards/tuned_engine-inl.hpp"

#if ISODECK_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

WalkerMaker target_walker_maker(Deck deck, Group group) {
  using Kernels = isodeck::HWY_NAMESPACE::VectorKernels;
  if (group == Group::kAffine) return tuned_walker_maker<AffineScorer<Kernels>>(deck);
  // On short rows, the loops would cost as much as the work in them.
  switch (blocks_for(DenseDeck(deck).size())) {
    case 2:
      return tuned_walker_maker<WreathScorer<Kernels, 2>>(deck);
    case 3:
      return tuned_walker_maker<WreathScorer<Kernels, 3>>(deck);
    default:
      return tuned_walker_maker<WreathScorer<Kernels>>(deck);
  }
}

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace isodeck::search {

WalkerMaker vector_walker_maker(Deck deck, Group group, Isa isa) {
  // In the order of Isa.
  const std::array<WalkerMaker (*)(Deck, Group), 3> makers{HWY_CHOOSE_AVX3(target_walker_maker),
                                                           HWY_CHOOSE_AVX2(target_walker_maker),
                                                           HWY_CHOOSE_NEON(target_walker_maker)};
  return makers.at(static_cast<int>(isa))(deck, group);
}

}  // namespace isodeck::search
#endif
