// Compiles the engines that need no vector instructions.
#include "search/cards/engines.hpp"

#include "search/cards/plain_engine.hpp"
#include "search/cards/tuned_engine-inl.hpp"

namespace isodeck::search {
namespace {

namespace base = HWY_NAMESPACE;

WalkerMaker plain_walkers(CardInvariants invariants) {
  return [invariants = std::move(invariants)](const Plan& plan, ClassSink* sink,
                                              const Control& control) {
    return std::make_unique<base::TreeWalker<PlainEngine>>(plan, sink, control, invariants);
  };
}

bool uses_vectors(Isa isa) {
  if (!is_available(isa)) throw InputError("this processor has no {}", isa_name(isa));
  return isa != Isa::kScalar;
}

}  // namespace

WalkerMaker tuned_wreath_walkers(const Action& action, Isa isa) {
  return uses_vectors(isa)
             ? vector_wreath_walkers(action.deck(), isa)
             : base::tuned_walker_maker<base::WreathScorer<ScalarKernels>>(action.deck());
}

WalkerMaker tuned_affine_walkers(const Action& action, Isa isa) {
  return uses_vectors(isa)
             ? vector_affine_walkers(action.deck(), isa)
             : base::tuned_walker_maker<base::AffineScorer<ScalarKernels>>(action.deck());
}

WalkerMaker plain_wreath_walkers(const Action& action, Isa /*isa*/) {
  return plain_walkers(distance_invariants(action.deck()));
}

WalkerMaker plain_affine_walkers(const Action& action, Isa /*isa*/) {
  return plain_walkers(sum_invariants(action.deck()));
}

// Nothing is known of the group, so the least image decides among all the cards.
WalkerMaker plain_general_walkers(const Action& /*action*/, Isa /*isa*/) {
  return plain_walkers(
      [](std::span<const int> hand) { return std::vector<uint64_t>(hand.size()); });
}

}  // namespace isodeck::search
