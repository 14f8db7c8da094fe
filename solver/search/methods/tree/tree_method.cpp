#include "search/methods/tree/tree_method.hpp"

#include <algorithm>

#include "core/grace_period.hpp"
#include "count/count.hpp"
#include "search/constraints/closer.hpp"
#include "search/methods/tree/sampler.hpp"
#include "search/methods/tree/self_check.hpp"
#include "search/run/driver.hpp"

namespace isodeck::search {
namespace {

void require_in_plan(const TreePlan& plan, const State& state) {
  const auto is_card = [&](int card) { return card >= 0 && card < plan.deck.size(); };
  for (const Branch& branch : state.undone) {
    const bool is_root = branch.path.empty() && branch.from == Branch::kWithRoot;
    if (!is_root && !(branch.path.size() < plan.depth && is_card(branch.from) &&
                      std::ranges::all_of(branch.path, is_card)))
      throw InputError("the saved state has a branch that this problem does not");
  }
}

// The classes in an average shard. Zero if they are unknown, or counting them would keep the walk
// waiting.
double classes_to_visit(const TreePlan& plan, const Control& control) {
  constexpr double kMostSeconds = 0.2;
  constexpr int kMostDigits = 305;  // within the range of a double
  if (plan.is_constrained()) return 0;
  GracePeriod grace(control);
  if (!count_is_affordable(plan.action, plan.depth, kMostSeconds, &grace.control)) return 0;
  mpz_class total;
  for (const mpz_class& classes : count_classes(plan.action, plan.depth, grace.control))
    total += classes;
  return std::min(total, power(10, kMostDigits)).get_d() / static_cast<double>(plan.shard.count);
}

uint64_t classes_at(const TreePlan& plan, int depth, const WalkerMaker& make_walker,
                    Control& control) {
  // Both ways give the same number, so the cut does not depend on which is taken.
  if (!plan.is_constrained() && count_is_affordable(plan.action, depth, 0.1, &control)) {
    const mpz_class counted = count_classes(plan.action, depth, control).back();
    return counted.fits_ulong_p() ? counted.get_ui() : UINT64_MAX;
  }
  // A constraint may depend on the size at which the whole tree ends.
  const Problem& problem = plan.problem;
  TreePlan top(problem.constraints.empty()
                   ? Problem{problem.tree_action(), depth, depth, problem.tree_avoid()}
                   : problem);
  top.depth = depth;
  uint64_t classes = 0;
  for (const auto& [key, count] : walk_whole(top, make_walker, control))
    classes += key.series == kEveryClass && key.depth == depth ? count : 0;
  return classes;
}

// The least depth with enough subtrees to give every shard an even share. It depends on the problem
// and the number of shards alone, and is part of the rule of every tree.
int choose_split_depth(const TreePlan& plan, const WalkerMaker& make_walker, Control& control) {
  if (plan.shard.count == 1) return 0;
  // Subtrees differ widely in size, so a shard needs many. Every shard also walks the tree down to
  // the cut, so a larger tree can afford a deeper one.
  constexpr int kSubtreesPerShard = 4000;
  constexpr int kMostSubtrees = 50'000'000;
  const mpz_class fair = mpz_class(plan.shard.count) * kSubtreesPerShard;
  mpz_class wanted = fair;
  if (!plan.is_constrained()) {
    const mpz_class leaves = binomial(plan.deck.size(), plan.depth) / plan.action.order();
    wanted = std::max<mpz_class>(fair, leaves / fair);
  }
  wanted = std::min<mpz_class>(wanted, kMostSubtrees);

  // A cut at the leaves would have every shard do nearly all the work.
  const int deepest = std::max(1, plan.depth - 2);
  uint64_t above = 0;
  for (int depth = 1; depth < deepest; ++depth) {
    const uint64_t classes = classes_at(plan, depth, make_walker, control);
    if (classes >= wanted) return depth;
    if (classes < above) return std::max(1, depth - 3);  // past the tree's widest depth
    above = classes;
  }
  return deepest;
}

// The nanoseconds that a class of a size that was asked for takes beyond its visit.
double steps_to_keep(const TreePlan& plan, int depth, bool lists) {
  constexpr double kStepsToPassOn = 25;
  constexpr double kStepsInLanes = 8;
  constexpr double kStepsForStabiliser = 30'000;
  const Problem& problem = plan.problem;
  if (problem.is_symmetric()) return kStepsForStabiliser;
  const bool is_passed_on = lists || problem.maximal || plan.counters.size() > 1;
  // The statistics of a hand are followed in lanes, but those of a complement are worked out
  // afresh.
  const bool has_lanes = std::ranges::none_of(plan.sides, &Side::of_complement);
  const double for_statistic = has_lanes ? kStepsInLanes : kStepsToPassOn + 5.0 * depth * depth;
  return (is_passed_on ? kStepsToPassOn : 0) + (plan.has_statistic() ? for_statistic : 0);
}

// Pairs, triples whose cards determine one another and quads are counted directly, and any other
// matches from masks.
double counting_steps(Deck deck, const Pattern& pattern, int held) {
  constexpr double kStepsByMasks = 8;
  const bool is_direct =
      Closer::closes_by_xor(deck, pattern) ||
      std::ranges::all_of(pattern.motifs(), [](const MotifPtr& motif) {
        return motif->size() == 2 || (motif->size() == 3 && motif->is_determined());
      });
  return closing_steps(deck, pattern, held) * (is_direct ? 1 : kStepsByMasks);
}

}  // namespace

double wreath_symmetry(Deck deck) {
  const double values = std::pow(deck.size().get_d(), 1.0 / deck.attributes);
  return values < 2.1 ? 2 : std::max(1.0, std::pow(values / 3, 3));
}

Tally walk_whole(const TreePlan& plan, const WalkerMaker& make_walker, Control& control,
                 const SinkMaker& make_sink) {
  const Options options{.make_sink = make_sink};
  const Problem plain{.action = plan.problem.action};
  Driver driver(plain, options, control);
  driver.walk([&](ClassSink* sink) { return make_walker(plan, sink, control); });
  if (!driver.state.undone.empty()) throw Stopped();
  return std::move(driver.state.tally);
}

void add_kept(const TreePlan& plan, const Tally& tally, Findings& findings) {
  const Problem& problem = plan.problem;
  const mpz_class idle = problem.restriction ? problem.restriction->idle : 1;
  for (const auto& [key, classes] : tally) {
    if (problem.is_symmetric()) {
      if (key.series != kEveryClass) findings.largest = std::max(findings.largest, key.depth);
      if (key.series == kKept) findings.classes[{key.depth, key.value, key.stabiliser}] += classes;
    } else if (key.series == kEveryClass) {
      findings.largest = std::max(findings.largest, plan.given + key.depth);
    }
    for (const Side& side : plan.sides) {
      const int series = !plan.is_selective() ? kEveryClass
                         : side.of_complement ? kKeptComplements
                                              : kKept;
      if (key.series != series || !side.wants(key.depth)) continue;
      const uint64_t values = series == kEveryClass ? 0 : key.value;
      findings.classes[{plan.size_at(side, key.depth), values, key.stabiliser * idle}] += classes;
    }
  }
}

std::string TreeMethod::obstacle(const Problem& problem) const try {
  return own_obstacle(TreePlan(problem));
} catch (const InputError& limit) {
  return limit.what();
}

// The survey counts the classes as if none had a symmetry. Those that have one are about a root of
// that number, but each takes far longer.
double TreeMethod::cost(const Problem& problem, const Survey& survey, bool lists) const {
  constexpr double kSetUpSeconds = 1e-3;
  const TreePlan plan = plan_for(problem);
  const TreeRates rate = rates(plan, survey);
  double steps = 0;
  for (int depth = 0; depth <= plan.depth && depth < survey.sizes(); ++depth) {
    double each = rate.leaf;
    if (depth < plan.depth || problem.maximal) {
      each = rate.parent;
      if (plan.is_constrained()) each += rate.closing * closing_steps(plan.problem, depth);
      for (const CounterPlan& counter : plan.counters)
        each += rate.closing * counting_steps(problem.deck(), counter.pattern, plan.given + depth);
    }
    const auto wants = [&](const Side& side) { return side.wants(depth); };
    if (problem.is_symmetric() || std::ranges::any_of(plan.sides, wants))
      each += steps_to_keep(plan, depth, lists);
    steps += survey.at(depth) * each + (1 + std::pow(survey.at(depth), 0.6)) * rate.symmetric;
  }
  return kSetUpSeconds + 1e-9 * steps;
}

void TreeMethod::work(const Problem& problem, Driver& driver) const {
  TreePlan plan = plan_for(problem);
  plan.shard = driver.shard();
  State& state = driver.state;
  require_in_plan(plan, state);
  if (state.undone.empty()) return;
  const WalkerMaker make_walker = walkers(plan.action, driver.control.isa);
  const double classes = classes_to_visit(plan, driver.control);
  if (state.split_depth == State::kNotSplit)
    state.split_depth = choose_split_depth(plan, make_walker, driver.control);
  plan.split_depth = state.split_depth;
  driver.walk([&](ClassSink* sink) { return make_walker(plan, sink, driver.control); }, classes);
}

void TreeMethod::read_tally(const Problem& problem, const Tally& tally, Findings& findings) const {
  const TreePlan plan = plan_for(problem);
  add_kept(plan, tally, findings);
  if (!problem.max_n && findings.largest == plan.given + kMaxDepth && plan.is_constrained()) {
    throw InputError("hands that avoid {} reach {} cards, the most allowed: use -n",
                     problem.avoid.name(), kMaxDepth);
  }
}

std::vector<std::string> TreeMethod::check(const Problem& problem, const Tally& tally,
                                           Control& control) const {
  return run_self_checks(*this, plan_for(problem), tally, control);
}

std::optional<Estimate> TreeMethod::estimate(const Problem& problem, double seconds,
                                             ClassSink* sink, Control& control) const {
  return sample_tree(*this, plan_for(problem), seconds, sink, control);
}

}  // namespace isodeck::search
