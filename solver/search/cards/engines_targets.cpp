// Compiles the tuned engine for each vector instruction set.
#include "search/cards/engines.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/cards/engines_targets.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include "kernels/vector_kernels-inl.hpp"
#include "search/cards/tuned_engine-inl.hpp"

#if ISODECK_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

using TargetKernels = isodeck::HWY_NAMESPACE::VectorKernels;

WalkerMaker affine_walkers(Deck deck) {
  return tuned_walker_maker<AffineScorer<TargetKernels>>(deck);
}

WalkerMaker wreath_walkers(Deck deck) {
  // On short rows, the loops would cost as much as the work in them.
  switch (blocks_for(DenseDeck(deck).size())) {
    case 2:
      return tuned_walker_maker<WreathScorer<TargetKernels, 2>>(deck);
    case 3:
      return tuned_walker_maker<WreathScorer<TargetKernels, 3>>(deck);
    default:
      return tuned_walker_maker<WreathScorer<TargetKernels>>(deck);
  }
}

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace isodeck::search {

// In the order of Isa.
using TargetWalkers = std::array<WalkerMaker (*)(Deck), 3>;

WalkerMaker vector_wreath_walkers(Deck deck, Isa isa) {
  const TargetWalkers all{HWY_CHOOSE_AVX3(wreath_walkers), HWY_CHOOSE_AVX2(wreath_walkers),
                          HWY_CHOOSE_NEON(wreath_walkers)};
  return all.at(static_cast<int>(isa))(deck);
}

WalkerMaker vector_affine_walkers(Deck deck, Isa isa) {
  const TargetWalkers all{HWY_CHOOSE_AVX3(affine_walkers), HWY_CHOOSE_AVX2(affine_walkers),
                          HWY_CHOOSE_NEON(affine_walkers)};
  return all.at(static_cast<int>(isa))(deck);
}

}  // namespace isodeck::search
#endif
