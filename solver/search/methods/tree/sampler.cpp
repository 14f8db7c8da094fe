#include "search/methods/tree/sampler.hpp"

#include <algorithm>
#include <cmath>

#include "core/machine.hpp"
#include "core/random.hpp"
#include "count/count.hpp"

namespace isodeck::search {
namespace {

using Path = std::vector<int>;

// A uniform sample of the hands offered to it.
class Reservoir {
 public:
  Reservoir(size_t capacity, Random& random) : capacity_(capacity), random_(random) {}

  void offer(const Path& parent, int card) {
    const uint64_t slot = offered < capacity_ ? offered : random_.below(offered + 1);
    ++offered;
    if (slot >= capacity_) return;
    if (slot == paths.size()) paths.emplace_back();
    paths[slot] = parent;
    paths[slot].push_back(card);
  }

  std::vector<Path> paths;
  uint64_t offered = 0;

 private:
  size_t capacity_;
  Random& random_;
};

class Sampler {
 public:
  Sampler(const TreeMethod& method, const TreePlan& plan, Control& control, ClassSink* sink)
      : plan_(plan),
        control_(control),
        walker_(method.walkers(plan.action, control.isa)(plan, sink, control)),
        has_only_classes_(method.has_only_classes()) {
    if (!plan_.is_constrained() && count_is_affordable(plan_.action, plan_.depth, 0.2, &control)) {
      counted_ = count_classes(plan_.action, plan_.depth, control);
    }
  }

  // Nothing if the samples pass a deadline, in this thread's CPU seconds.
  std::optional<Estimate> run(size_t capacity, double deadline) {
    Random random(control_.seed, capacity);
    result_ = {};
    visited_ = 1;
    keep_root();
    std::vector<Path> sample(1);
    double hands = 1;  // at the sample's depth
    for (int depth = 0; depth < plan_.depth && !sample.empty(); ++depth) {
      if (!counted_.empty() && has_only_classes_) hands = counted_at(depth);
      const double weight = hands / static_cast<double>(sample.size());
      Reservoir next(capacity, random);
      if (!sample_children(sample, weight, deadline, next)) return std::nullopt;
      if (next.offered > capacity) result_.saw_everything = false;
      sample = std::move(next.paths);
      hands = weight * static_cast<double>(next.offered);
    }
    if (!counted_.empty()) correct_by_count();
    return result_;
  }

 private:
  double counted_at(int depth) const {
    return std::min<mpz_class>(counted_[depth], power(10, 280)).get_d();
  }

  void correct_by_count() {
    double visited = 0;
    for (int depth = 0; depth <= plan_.depth; ++depth) {
      visited += counted_at(depth);
      for (const Side& side : plan_.sides) {
        if (side.wants(depth) && !plan_.keeps_only_some())
          result_.classes[plan_.size_at(side, depth)] = counted_at(depth);
      }
    }
    result_.cpu_seconds *= visited / visited_;
  }

  void keep(const Tally& tally, double weight) {
    Findings found;
    add_kept(plan_, tally, found);
    for (const auto& [key, classes] : found.classes)
      result_.classes[std::get<0>(key)] += weight * static_cast<double>(classes);
    // A few of these may be of one class.
    for (const auto& [key, hands] : tally) {
      if (key.series == kUnsettled) result_.classes[key.depth] += weight;
    }
  }

  void keep_root() {
    walker_->take_tally();
    walker_->walk({{}, Branch::kWithRoot}, {Requests::kPause});
    control_.throw_if_stopped();
    Tally root = walker_->take_tally();
    std::erase_if(root, [&](const auto& entry) {
      return entry.first.depth > (plan_.problem.is_symmetric() ? plan_.given : 0);
    });
    keep(root, 1);
  }

  bool sample_children(std::vector<Path>& sample, double weight, double deadline, Reservoir& next) {
    std::sort(sample.begin(), sample.end());
    const uint64_t visited_before = walker_->visited;
    const double cpu_before = thread_cpu_seconds();
    const double wall_before = control_.elapsed_seconds();
    double seconds = 0;
    std::vector<int> children;
    for (size_t i = 0; i < sample.size(); ++i) {
      if (i % 64 < 2 && thread_cpu_seconds() > deadline) return false;
      children.clear();
      seconds += walker_->sample(sample[i], requests_, children);
      control_.throw_if_stopped();
      for (const int card : children) next.offer(sample[i], card);
    }
    // On a busy machine, only part of the time that passed was this thread's.
    const double share =
        (thread_cpu_seconds() - cpu_before) / (control_.elapsed_seconds() - wall_before);
    result_.cpu_seconds += weight * seconds * std::min(share, 1.0);
    visited_ += weight * static_cast<double>(walker_->visited - visited_before);
    keep(walker_->take_tally(), weight);
    return true;
  }

  Requests requests_;
  const TreePlan& plan_;
  Control& control_;
  std::unique_ptr<Walker> walker_;
  const bool has_only_classes_;
  std::vector<mpz_class> counted_;  // the true size of each depth, where that is known
  Estimate result_;
  double visited_ = 0;
  std::jthread watch_ = repeat_every(0.02, [this] {
    if (control_.stopped()) requests_.pending = Requests::kPause;
    return true;
  });
};

}  // namespace

Estimate sample_tree(const TreeMethod& method, const TreePlan& plan, double seconds,
                     ClassSink* sink, Control& control) {
  constexpr size_t kMostSample = 1 << 18;
  constexpr size_t kLeastTimedSample = 1 << 10;  // the first rounds run on cold caches
  const double deadline = thread_cpu_seconds() + seconds;
  Sampler sampler(method, plan, control, sink);
  Estimate best = *sampler.run(1, HUGE_VAL);
  for (size_t capacity = 4; capacity <= kMostSample; capacity *= 4) {
    const auto better = sampler.run(capacity, deadline);
    if (!better) break;
    best = *better;
    if (capacity >= kLeastTimedSample && best.saw_everything) break;
  }
  return best;
}

}  // namespace isodeck::search
