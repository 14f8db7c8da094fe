// Chooses the engine, and compiles the two that need no vector instructions.
#include "search/cards/walker.hpp"

#include "search/cards/plain_engine.hpp"
#include "search/cards/tuned_engine-inl.hpp"
#include "search/cards/vector_walkers.hpp"

namespace isodeck::search {

WalkerMaker walker_maker(const Problem& problem, Isa isa) {
  namespace base = HWY_NAMESPACE;
  if (!uses_tuned_engine(problem)) {
    return
        [](const Plan& plan, ClassSink* sink, const Control& control) -> std::unique_ptr<Walker> {
          return std::make_unique<base::TreeWalker<PlainEngine>>(plan, sink, control, plan);
        };
  }
  if (!is_available(isa)) throw InputError("this processor has no {}", isa_name(isa));
  if (isa != Isa::kScalar) return vector_walker_maker(problem.deck, problem.group, isa);
  return problem.group == Group::kWreath
             ? base::tuned_walker_maker<base::WreathScorer<ScalarKernels>>(problem.deck)
             : base::tuned_walker_maker<base::AffineScorer<ScalarKernels>>(problem.deck);
}

}  // namespace isodeck::search
