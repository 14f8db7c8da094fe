#include "subjects/games/odds.hpp"

#include <cmath>

#include "core/text.hpp"
#include "deck/patterns/matches.hpp"
#include "subjects/games/simulation/ranking.hpp"
#include "subjects/games/split.hpp"
#include "subjects/games/table/finders.hpp"

namespace isodeck::games {
namespace {

search::Problem deals_problem(const ExactParams& params, const Pattern& avoid,
                              const Control& control) {
  return {.action = params.action,
          .min_n = params.min_n,
          .max_n = params.max_n,
          .avoid = avoid,
          .restriction = search::make_restriction(params.action, avoid, params.limits, control)};
}

// The planner's forecast is too rough to refuse a job by, so a long one is sampled first. Each
// class takes so many seconds besides.
search::Plan affordable_plan(const ExactParams& params, const search::Problem& problem,
                             double seconds_per_class, Control& control) {
  constexpr double kWorthASample = 2;
  constexpr double kSampleSeconds = 1;
  constexpr double kWorthANote = 30;
  search::Plan plan = search::make_plan(
      problem, {.engine = params.engine, .lists = seconds_per_class > 0}, control);
  const double most_classes =
      mpq_class(all_deals(params, params.max_n), problem.class_action()->order()).get_d();
  if (plan.chosen().seconds + most_classes * seconds_per_class < kWorthASample) return plan;

  const search::Estimate estimate = search::estimate(plan, kSampleSeconds, control);
  double seconds = estimate.cpu_seconds;
  for (const auto& [n, classes] : estimate.classes) seconds += classes * seconds_per_class;
  seconds /= control.threads;
  const std::string warning = fmt::format(
      "the exact answer would take about {}; `isodeck game simulate` estimates it in seconds",
      describe_seconds(seconds));
  if (seconds > kMostExactSeconds && !params.force)
    throw InputError("{}, and --force runs this anyway", warning);
  if (seconds > kWorthANote) control.note(warning);
  return plan;
}

search::Result solve_whole(const search::Plan& plan, const search::SinkMaker& sinks,
                           DealCounts& counts, Control& control) {
  search::Result result = search::solve(plan, {.make_sink = sinks}, control);
  if (!result.finished) throw Stopped();
  counts.checks = result.checks;
  counts.method = result.method;
  counts.rule = result.rule;
  return result;
}

DealCounts count_deals(const ExactParams& params, const search::Problem& problem,
                       Control& control) {
  DealCounts counts;
  const search::Result result =
      solve_whole(affordable_plan(params, problem, 0, control), {}, counts, control);
  for (const search::Count& count : result.counts)
    counts.deals[count.n][count.matches] += count.hands;
  return counts;
}

class SplittingSink final : public search::ClassSink {
 public:
  SplittingSink(const ExactParams& params, mpz_class maps, const Finder& finder,
                const Control& control, DealCounts& total)
      : params_(params),
        maps_(std::move(maps)),
        dense_(params.action->deck()),
        control_(control),
        table_(finder, dense_.size()),
        splitter_(control),
        is_divisible_(sums_of_sizes(params.max_n, params.goal.sizes())),
        total_(total) {}

  void take(const search::FoundClass& found) override {
    const int n = static_cast<int>(found.cards.size());
    if (!is_divisible_[n] || !splits(found.cards)) return;
    if (found.stabiliser.small() == 1) {
      ++rigid_classes_[n];
    } else {
      ++other_classes_[{n, found.stabiliser.value()}];
    }
  }

  bool take_children(std::span<const int> parent, int first, std::span<const Word> cards) override {
    return take_each(
        parent, 1, CardsOf(cards.data(), static_cast<int>(cards.size())),
        [&](int card) { return with_card(first + card, [&] { return table_splits(); }); });
  }

  bool take_pairs(std::span<const int> parent, size_t /*earlier*/,
                  std::span<const CardPair> pairs) override {
    return take_each(parent, 2, pairs, [&](CardPair pair) {
      return with_card(pair.first,
                       [&] { return with_card(pair.second, [&] { return table_splits(); }); });
    });
  }

  void flush() override {
    for (const auto& [n, classes] : std::exchange(rigid_classes_, {})) {
      total_.deals[n][1] += maps_ * classes;
    }
    for (const auto& [kind, classes] : std::exchange(other_classes_, {})) {
      total_.deals[kind.first][1] += maps_ / kind.second * classes;
    }
  }

 private:
  // Each item adds so many cards to `parent`, which is on the table when `splits_with` is asked.
  template <class Items, class SplitsWith>
  bool take_each(std::span<const int> parent, int added, Items items, SplitsWith splits_with) {
    const int n = static_cast<int>(parent.size()) + added;
    if (!is_divisible_[n]) return true;
    if (n > TableSplitter::kMaxCards) return false;
    table_.clear();
    for (const int card : parent) table_.add(card);
    uint64_t classes = 0;
    for (const auto item : items) classes += splits_with(item) ? 1 : 0;
    if (classes > 0) rigid_classes_[n] += classes;
    return true;
  }

  template <class Ask>
  bool with_card(int card, Ask ask) {
    const size_t goals = table_.goals().size();
    table_.add(card);
    const bool answer = ask();
    table_.take_back(goals);
    return answer;
  }

  bool table_splits() { return splitter_.splits(table_); }

  bool splits(std::span<const int> cards) {
    if (cards.size() > TableSplitter::kMaxCards) {
      return split_hand(params_.action->deck(), params_.goal, dense_.hand(cards), control_)
          .parts.has_value();
    }
    table_.clear();
    for (const int card : cards) table_.add(card);
    return splitter_.splits(table_);
  }

  const ExactParams& params_;
  mpz_class maps_;  // the order of the group
  DenseDeck dense_;
  const Control& control_;
  Tableau table_;
  TableSplitter splitter_;
  std::vector<bool> is_divisible_;
  std::map<int, uint64_t> rigid_classes_;
  std::map<std::pair<int, mpz_class>, uint64_t> other_classes_;
  DealCounts& total_;
};

}  // namespace

mpz_class all_deals(const ExactParams& params, int n) {
  const search::Limits& limits = params.limits;
  const mpz_class cards =
      limits.within ? mpz_class(limits.within->size()) : params.action->deck().size();
  return binomial(cards - limits.containing.size(), n - std::ssize(limits.containing));
}

DealCounts count_without_goal(const ExactParams& params, Control& control) {
  const MatchVisitor end_at_first = [](auto) { return false; };
  if (!for_each_match(params.goal, params.limits.containing, end_at_first, &control)) {
    control.throw_if_stopped();
    params.action->require_preserved(params.goal);
    return {};  // Every deal holds that goal.
  }
  return count_deals(params, deals_problem(params, params.goal, control), control);
}

DealCounts count_by_matches(const ExactParams& params, Control& control) {
  search::Problem problem = deals_problem(params, {}, control);
  problem.by = {{params.goal}};
  return count_deals(params, problem, control);
}

DealCounts count_splittable(const ExactParams& params, Control& control) {
  constexpr double kSecondsPerSubset = 1e-8;  // roughly: to find the goals, and to try them
  params.action->require_preserved(params.goal);
  const DenseDeck dense = game_deck(params.action->deck());
  search::Problem problem = deals_problem(params, {}, control);
  const std::vector<bool> is_divisible = sums_of_sizes(params.max_n, params.goal.sizes());
  while (!is_divisible[*problem.max_n]) --*problem.max_n;
  if (problem.max_n < problem.min_n) return {};

  const double subsets = binomial(*problem.max_n, params.goal.sizes().back()).get_d();
  const search::Plan plan = affordable_plan(params, problem, subsets * kSecondsPerSubset, control);
  const auto finder =
      make_finder(dense, params.goal, params.engine != search::Engine::kAuto, control);
  DealCounts counts;
  const auto make_sink = [&] {
    return std::make_unique<SplittingSink>(params, problem.class_action()->order(), *finder,
                                           control, counts);
  };
  solve_whole(plan, make_sink, counts, control);
  return counts;
}

std::vector<mpq_class> mean_goals(const ExactParams& params, Control& control) {
  std::vector<mpq_class> means(params.max_n - params.min_n + 1);
  if (const auto restriction =
          search::make_restriction(params.action, {}, params.limits, control)) {
    const auto goals = restriction->matches_by_size(
        params.goal, params.max_n, params.force ? HUGE_VAL : kMostExactSeconds, control);
    if (!goals)
      throw InputError(
          "the goals among these cards would take over ten minutes to count, and --force does so "
          "anyway");
    for (int n = params.min_n; n <= params.max_n; ++n)
      means[n - params.min_n] = mpq_class((*goals)[n]) / all_deals(params, n);
    return means;
  }
  for (const int size : params.goal.sizes()) {
    if (size > params.max_n) break;
    // The goals of this size are the hands of this size that do not avoid its rules.
    ExactParams smallest = params;
    smallest.goal = params.goal.of_size(size);
    smallest.min_n = smallest.max_n = size;
    const mpz_class goals = binomial(params.action->deck().size(), size) -
                            count_without_goal(smallest, control).deals[size][0];
    for (int n = params.min_n; n <= params.max_n; ++n) {
      means[n - params.min_n] += mean_matches(params.action->deck(), n, size, goals);
    }
  }
  return means;
}

}  // namespace isodeck::games
