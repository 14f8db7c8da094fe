// A shape's tasks are in random order, so the first few predict the time and the marked hands of
// them all. The classes that they meet say how many marked hands a class has, and serve as the
// sections of the next stage.
#include "search/methods/sections/sampled_stages.hpp"

#include <algorithm>

#include "search/methods/sections/stage_record.hpp"

namespace isodeck::search {

ClassList SampledStages::sample(const StagePlan& plan) {
  constexpr double kTurnSeconds = 1;   // for each shape
  constexpr double kLongestTask = 10;  // in turns
  // Once the estimate is only a lower bound, more time would buy little.
  constexpr double kHurriedTurn = 0.02;
  ClassStore store;
  double marked = 0;
  bool is_whole = true;
  for (size_t shape = 0; shape < plan.heading.sources.size(); ++shape) {
    StagePlan of_shape{plan.subproblem, plan.heading, false, plan.sources, plan.partners};
    std::ranges::copy_if(plan.tasks, std::back_inserter(of_shape.tasks),
                         [&](const StagePlan::Entry& task) { return task.shape == shape; });
    of_shape.heading.sources = {of_shape.tasks.size()};
    Control turn(&control_);
    turn.threads = 1;
    const double seconds = kTurnSeconds * (may_take_longer_ ? kHurriedTurn : 1);
    turn.stop_after(kLongestTask * seconds);
    const double end = turn.elapsed_seconds() + seconds;
    StagePart part;
    StageRun(of_shape.work(variant_), {}, turn).work(part, store, [&] {
      return turn.elapsed_seconds() > end;
    });
    control_.throw_if_stopped();

    const Subproblem& below = plan.heading.kind == StageKind::kExtension ? plan.subproblem
                              : plan.subproblem.affine                   ? *plan.subproblem.affine
                                                                         : *plan.subproblem.smaller;
    const double tasks =
        scale(below.dense.deck().name(), static_cast<int>(plan.sources[shape][0].cards.size())) *
        (plan.heading.paired.contains(shape)
             ? scale(below.dense.deck().name(), plan.heading.bound.shapes[shape][2])
             : 1) *
        static_cast<double>(of_shape.tasks.size());
    const auto done = static_cast<double>(std::max<uint64_t>(1, part.done()));
    cpu_seconds_ += part.sums.cpu_seconds * tasks / done;
    marked += part.sums.marked.get_d() * tasks / done;
    may_take_longer_ = may_take_longer_ || !part.unfinished.empty();
    is_whole = is_whole && tasks == done && part.unfinished.empty();
  }
  StagePart met = conclude_stage(*plan.subproblem.action, plan.heading, {}, store, control_);
  const Stage record = stage_record(plan.subproblem, plan.heading, met, control_);
  const double factor =
      is_whole || met.hands.empty() ? 1 : std::max(1.0, marked / record.marked_in_classes.get_d());
  scales_[{plan.heading.deck, plan.heading.n}] = factor;
  cpu_seconds_ += met.sums.cpu_seconds * factor;
  is_exact_ = is_exact_ && is_whole;
  may_take_longer_ = may_take_longer_ || (!is_whole && met.hands.empty() && !plan.is_last &&
                                          plan.heading.kind == StageKind::kSections);
  return std::move(met.hands);
}

double SampledStages::scale(const std::string& deck, int n) const {
  const auto found = scales_.find({deck, n});
  return found == scales_.end() ? 1 : found->second;
}

}  // namespace isodeck::search
