// Compiles the tuned completions for each instruction set.
#include "search/methods/sections/completion/completion.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/methods/sections/completion/completion_targets.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include "search/methods/sections/completion/clique_completion-inl.hpp"
#include "search/methods/sections/completion/layer_completion-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

template <class Lanes>
std::unique_ptr<Completion> completion_with(const CompletionSetting& setting) {
  if (setting.is_largest) return std::make_unique<CliqueCompletion<Lanes>>(setting);
  if (setting.subproblem.dense.size() / 3 <= 81)
    return std::make_unique<LayerCompletion<Lanes, 81>>(setting);
  return std::make_unique<LayerCompletion<Lanes, 243>>(setting);
}

std::unique_ptr<Completion> target_completion(const CompletionSetting& setting) {
  return completion_with<VectorLanes>(setting);
}

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isodeck::search {

std::unique_ptr<Completion> tuned_completion(const CompletionSetting& setting) {
  const Isa isa = setting.control.isa;
  require_available(isa);
  // In the order of Isa.
  const std::array<std::unique_ptr<Completion> (*)(const CompletionSetting&), 4> all{
      HWY_CHOOSE_AVX3(target_completion), HWY_CHOOSE_AVX2(target_completion),
      HWY_CHOOSE_NEON(target_completion),
      HWY_NAMESPACE::completion_with<HWY_NAMESPACE::ScalarLanes>};
  return all.at(static_cast<int>(isa))(setting);
}

}  // namespace isodeck::search
#endif
