#include "search/pursuit.hpp"

#include <algorithm>

#include "search/constraints/counting.hpp"
#include "search/rewrites.hpp"

namespace isodeck::search {
namespace {

// The search gets a turn of so many groups if the exact run is forecast to take longer than this.
struct Turn {
  double forecast;
  uint64_t groups;
};
constexpr std::array kTurns{Turn{0.05, 30}, Turn{1, 300}, Turn{30, 3000}};
constexpr uint64_t kFirstGroups = 2;
constexpr double kFirstSeconds = 0.02;
constexpr double kCardsForFirstSeconds = 256;  // a larger deck gets longer
// A turn takes at most this share of the forecast, and of any time limit.
constexpr double kShareOfSearch = 0.1;
constexpr double kLongestTurn = 10;

std::vector<Problem> restated_forms(std::vector<Problem> forms, const Control& control) {
  for (Problem& form : forms) form = restated(form, control).value_or(form);
  return forms;
}

// A value that every hand beats: one worse than the bound on the opposite goal.
int64_t value_below_all(Problem problem) {
  const int sense = std::exchange(problem.goal.sense, -problem.goal.sense);
  return std::min<int64_t>(counting_bound(problem), INT64_MAX / 4) - sense;
}

}  // namespace

Pursuit::Pursuit(const std::vector<Problem>& forms, Wishes wishes, Control& run)
    : control(&run),
      wishes_(std::move(wishes)),
      run_(run),
      sense_(forms.front().goal.sense),
      forms_(wishes_.choice.certifies ? forms : restated_forms(forms, run)),
      incumbent_(std::make_shared<Incumbent>(forms.front())),
      searched_(forms_.front()),
      search_(searched_, *incumbent_),
      bound_(std::min<int64_t>(counting_bound(searched_), INT64_MAX / 4)),
      below_all_(value_below_all(searched_)) {
  if (!still_open(searched_)) bound_ = below_all_;
  // A certificate needs the whole of the one exact run, whatever else shows the answer.
  if (wishes_.choice.certifies) return;
  incumbent_->on_gain = [this](int64_t /*value*/) {
    if (is_at_target() || (is_proved() && !searched_.goal.wants_ties)) control.stop();
  };
}

std::optional<int64_t> Pursuit::bound() const {
  return is_better(bound_, below_all_) ? std::optional(bound_) : std::nullopt;
}

bool Pursuit::is_at_target() const {
  const std::optional<int64_t> value = best();
  return wishes_.target && value && !is_better(*wishes_.target, *value);
}

Problem Pursuit::beating(std::optional<int64_t> value) const {
  Problem narrowed = problem();
  narrowed.goal.known = value;
  return narrowed;
}

void Pursuit::look_for_hands(uint64_t groups, double seconds, int threads) {
  Control turn(&control);
  turn.threads = wishes_.is_shard ? 1 : threads;
  if (wishes_.is_shard) turn.seed = 1;
  if (!wishes_.is_shard) turn.stop_after(seconds);
  search_.run(groups, turn);
  if (wishes_.is_shard) run_.throw_if_stopped();
}

// A smaller group may have the quicker engine. Branch and bound is the same under any.
void Pursuit::replan() {
  std::optional<Plan> cheapest;
  for (size_t form = 0; form < forms_.size(); ++form) {
    if (cheapest && cheapest->chosen().seconds < kTurns.front().forecast) break;
    forms_[form].goal.known = best();
    try {
      Plan plan = make_plan(forms_[form], wishes_.choice, run_);
      if (cheapest && ((plan.chosen().method == cheapest->chosen().method &&
                        plan.chosen().method->traits.follows_incumbent) ||
                       plan.chosen().seconds >= cheapest->chosen().seconds))
        continue;
      std::tie(cheapest, form_) = std::pair(std::move(plan), form);
    } catch (const InputError&) {
      if (!cheapest && form + 1 == forms_.size()) throw;
    }
    if (cheapest && cheapest->chosen().method->traits.follows_incumbent && searched_.has_floors())
      break;
  }
  plan_ = std::move(cheapest).value();
}

void Pursuit::open() {
  if (wishes_.choice.engine == Engine::kSearch) return replan();
  find_first_hands();
  if (!wishes_.is_shard && !searched_.goal.wants_ties && !wishes_.choice.certifies)
    make_cheap_trials();
}

Estimate Pursuit::estimate(double seconds) {
  look_for_hands(UINT64_MAX, seconds, run_.threads);
  replan();
  return search::estimate(plan_, seconds, run_);
}

void Pursuit::find_first_hands() {
  const double limit = run_.time_limit.value_or(HUGE_VAL);
  // A deck that branch and bound refuses is large, so the search would keep the refusal waiting.
  if (wishes_.choice.engine == Engine::kBound) replan();
  if (!is_proved()) {
    const double seconds =
        kFirstSeconds * std::max(1.0, searched_.deck().size().get_d() / kCardsForFirstSeconds);
    look_for_hands(kFirstGroups, std::min(seconds, limit / 2), 1);
  }
  replan();
  for (const Turn& turn : kTurns) {
    const Candidate& chosen = plan_.chosen();
    // Branch and bound has interludes. But with no blocks, a better hand may favour another method.
    const bool has_enough =
        chosen.method->traits.follows_incumbent &&
        (turn.groups == kTurns.back().groups || (!searched_.meet.empty() && !wishes_.is_shard));
    if (control.stopped() || chosen.seconds < turn.forecast || has_enough) break;
    // If the exact run cannot end in time, good hands are all that the user will get.
    const bool is_hopeless = turn.groups == kTurns.back().groups &&
                             chosen.seconds > 100 * limit * run_.threads && !wishes_.keeps_work;
    look_for_hands(is_hopeless ? UINT64_MAX : turn.groups,
                   is_hopeless
                       ? limit / 2
                       : std::min(kLongestTurn, kShareOfSearch * std::min(chosen.seconds, limit)),
                   std::min(run_.threads, static_cast<int>(turn.groups)));
    if (best() != problem().goal.known) replan();
  }
}

void Pursuit::make_cheap_trials() {
  constexpr double kLeastWorthwhile = 0.5;
  constexpr double kShareOfNext = 0.2;
  constexpr double kLongestUnkept = 60;
  if (plan_.chosen().method->traits.follows_incumbent || control.stopped()) return;
  std::vector<std::pair<int64_t, Plan>> trials;
  double seconds = plan_.chosen().seconds;
  int64_t step = sense_;
  for (int64_t value = best().value_or(below_all_) + step;
       seconds > kLeastWorthwhile && is_better(bound_, value); value += step) {
    Plan plan = make_plan(beating(value), wishes_.choice, run_);
    const Candidate& chosen = plan.chosen();
    const bool is_cheaper =
        chosen.seconds < kShareOfNext * seconds && !chosen.method->traits.follows_incumbent;
    step = is_cheaper ? sense_ : 2 * step;
    if (!is_cheaper) continue;
    seconds = chosen.seconds;
    if (!wishes_.keeps_work || seconds < kLongestUnkept)
      trials.emplace_back(value, std::move(plan));
  }
  for (; !trials.empty() && !control.stopped() && !is_proved(); trials.pop_back())
    try_to_beat(trials.back().first, trials.back().second, control);
  if (best() != problem().goal.known) replan();
}

// Returns whether the trial was finished.
bool Pursuit::try_to_beat(int64_t value, const Plan& plan, Control& under) try {
  const Result result = solve(plan, {.incumbent = incumbent_}, under);
  if (!result.finished) return false;
  bound_ = best() && is_better(*best(), value) ? *best() : value;
  bound_source = result.method;
  return true;
} catch (const OutOfRoom&) {
  return false;
}

// With quads, the more a hand has the more its complement has too.
bool Pursuit::take_complement_of(std::span<const int> best_hand) {
  if (!searched_.where.empty() || !searched_.meet.empty()) return false;
  const std::optional<Problem> open = still_open(searched_);
  const std::optional<Problem> form = open ? complement_of(*open) : std::nullopt;
  if (!form || form->goal.sense != sense_) return false;
  incumbent_->take(form->complement->other_cards(best_hand));
  bound_ = best().value();
  bound_source = "the complements of the smaller hands";
  return true;
}

void Pursuit::reopen(size_t form, std::optional<int64_t> known, const std::string& rule) {
  form_ = form;
  forms_[form].goal.known = known;
  Choice choice = wishes_.choice;
  if (choice.rule.empty()) choice.rule = rule;
  plan_ = make_plan(problem(), choice, run_);
}

void Pursuit::equip(Options& options) {
  options.incumbent = incumbent_;
  if (!plan_.chosen().method->traits.follows_incumbent && plan_.chosen().seconds < kLongestTurn)
    return;
  if (options.shard) search_.stream += mix_bits(options.shard->index);
  options.interlude = [this](double seconds) {
    Control turn(&control);
    turn.stop_after(seconds);
    search_.run(UINT64_MAX, turn);
  };
}

void Pursuit::conclude(const Result& result) {
  if (!result.finished || is_proved()) return;
  const std::optional<int64_t> known = problem().goal.known;
  if (known && (!best() || is_better(*known, *best())))
    throw CheckFailed("the run was to beat {}, and has no hand of that value", *known);
  bound_ = best().value_or(below_all_);
  bound_source = result.method;
}

// It bisects between the bound and the best hand, and gives each trial a share of the time left.
void Pursuit::tighten(double seconds) {
  constexpr double kShareOfTrial = 0.4;
  const Control clock;
  for (int64_t too_hard = best().value_or(below_all_) - sense_; !is_proved();) {
    const int64_t value = bound_ - (bound_ - too_hard) / 2;
    const double left = seconds - clock.elapsed_seconds();
    if (value == bound_ || left < seconds / 10) return;
    Control trial;
    std::tie(trial.threads, trial.isa) = std::pair(run_.threads, run_.isa);
    trial.stop_after(kShareOfTrial * left);
    try {
      if (!try_to_beat(value, make_plan(beating(value), {}, trial), trial)) too_hard = value;
    } catch (const Stopped&) {
      too_hard = value;
    } catch (const InputError&) {
      return;  // No exact method takes the problem, as may be so where the user only searched.
    }
  }
}

}  // namespace isodeck::search
