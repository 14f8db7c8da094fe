// Compiles the layer tree for each instruction set.
#include "search/methods/layer_tree/layer_tree.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/methods/layer_tree/walkers_targets.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include "kernels/layer_kernels-inl.hpp"
#include "search/methods/layer_tree/walker-inl.hpp"

#if ISODECK_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

WalkerMaker target_layer_walkers(const std::shared_ptr<const LayerTables>& tables) {
  using Tabled = isodeck::HWY_NAMESPACE::VectorLayerKernels<true>;
  using Untabled = isodeck::HWY_NAMESPACE::VectorLayerKernels<false>;
  if (tables->weights.pair_rows == nullptr) return layer_walkers_with<Untabled>(tables);
  // On short masks, the loops would cost as much as the work in them.
  if (words_for(tables->rest) > 1)
    return layer_walkers_with<Tabled, words_for(kMostTabledCards)>(tables);
  return words_for(tables->deck.size()) == 1 ? layer_walkers_with<Tabled, 1, 1>(tables)
                                             : layer_walkers_with<Tabled, 1, 2>(tables);
}

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace isodeck::search {

WalkerMaker layer_tree_walkers(const Action& action, Isa isa) {
  require_available(isa);
  const auto tables = std::make_shared<const LayerTables>(action.deck());
  if (isa == Isa::kScalar) return HWY_NAMESPACE::layer_walkers_with<ScalarLayerKernels>(tables);
  // In the order of Isa.
  const std::array<WalkerMaker (*)(const std::shared_ptr<const LayerTables>&), 3> all{
      HWY_CHOOSE_AVX3(target_layer_walkers), HWY_CHOOSE_AVX2(target_layer_walkers),
      HWY_CHOOSE_NEON(target_layer_walkers)};
  return all.at(static_cast<int>(isa))(tables);
}

}  // namespace isodeck::search
#endif
