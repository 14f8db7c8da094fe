#include "search/run/driver.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/grace_period.hpp"
#include "core/machine.hpp"
#include "core/parallel_tasks.hpp"
#include "core/thread_arena.hpp"
#include "search/run/worker_threads.hpp"
#include "symmetry/hand_forms.hpp"

namespace isodeck::search {
namespace {

// Leaves in a series only its largest hands.
void keep_largest(Tally& tally, int series) {
  int largest = 0;
  for (const auto& [key, count] : tally)
    largest = key.series == series ? std::max(largest, key.depth) : largest;
  std::erase_if(tally, [&](const auto& entry) {
    return entry.first.series == series && entry.first.depth < largest;
  });
}

// It passes better hands on to the incumbent. Ties stay in the tally, to be saved and merged with
// it.
class GoalSink final : public ClassSink {
 public:
  GoalSink(const Problem& problem, Incumbent& incumbent, Tally& tally)
      : goal_(problem.goal),
        incumbent_(incumbent, problem),
        tally_(tally),
        deck_size_(DenseDeck(problem.deck()).size()) {}

  void take(const FoundClass& found) override {
    if (incumbent_.is_beaten_by(
            static_cast<int64_t>(goal_.counts_cards() ? found.cards.size() : found.matches)))
      incumbent_.take(found.cards);
    if (!goal_.wants_ties || found.cards.size() < largest_) return;
    if (std::exchange(largest_, found.cards.size()) < found.cards.size()) hands_.clear();
    hands_[hand_key(kLargest, found.cards, deck_size_)] = 1;
  }
  void flush() override {
    tally_.merge(std::exchange(hands_, {}));
    keep_largest(tally_, kLargest);
  }

 private:
  const Goal& goal_;
  IncumbentView incumbent_;
  Tally& tally_;
  int deck_size_;
  size_t largest_ = 0;
  Tally hands_;
};

// It passes on the hands whose complements a method has found.
class ComplementSink final : public ClassSink {
 public:
  ComplementSink(const Complement& complement, std::unique_ptr<ClassSink> next)
      : complement_(complement), next_(std::move(next)) {}

  void take(const FoundClass& found) override {
    next_->take({complement_.other_cards(found.cards), found.stabiliser,
                 complement_.values_of_hand(found.matches)});
  }
  void flush() override { next_->flush(); }

 private:
  const Complement& complement_;
  std::unique_ptr<ClassSink> next_;
};

void turn_complements(const Complement& complement, Findings& findings) {
  for (const auto& [key, classes] : std::exchange(findings.classes, {})) {
    const auto& [n, values, stabiliser] = key;
    findings.classes[{complement.deck_size - n, complement.values_of_hand(values), stabiliser}] =
        classes;
  }
}

// The walk's share of the time grows, since the longer it runs the likelier the best hand is known.
class Interludes {
 public:
  explicit Interludes(const Control& control)
      : control_(control), start_(control.elapsed_seconds()) {}

  bool is_due() const { return control_.elapsed_seconds() >= start_ + next_; }
  double take_seconds() {
    constexpr double kShare = 0.2;
    constexpr double kSecondsAtFullShare = 10;
    const double seconds = kShare * std::min(next_, std::sqrt(kSecondsAtFullShare * next_));
    next_ = 2 * std::max(next_, control_.elapsed_seconds() - start_) + seconds;
    return seconds;
  }

 private:
  const Control& control_;
  double start_;
  double next_ = 0.02;
};

// The hands that a stopped run has not settled count too, since any of them is a lower bound.
void report_largest(Result& result) {
  for (const auto& [key, count] : result.state.tally) {
    if (key.series != kLargest && (key.series != kUnsettled || result.finished)) continue;
    if (!result.best.empty() && std::ssize(result.best[0]) < key.depth) result.best.clear();
    if (result.best.empty() || std::ssize(result.best[0]) == key.depth)
      result.best.push_back(cards_in(key));
  }
  std::erase_if(result.classes, [&](const auto& entry) {
    return result.best.empty() || std::get<0>(entry.first) != std::ssize(result.best[0]);
  });
}

}  // namespace

bool offer_saved_hands(const Tally& tally, Incumbent& incumbent) {
  return std::ranges::all_of(tally, [&](const auto& entry) {
    return entry.first.series != kIncumbent || incumbent.offer(cards_in(entry.first));
  });
}

Driver::Driver(const Problem& problem, const Options& of_run, Control& run_control)
    : options(of_run),
      control(run_control),
      state(of_run.start),
      problem_(problem),
      deck_(problem.deck()),
      packing_(problem.packing()),
      blocks_(problem.meet, problem.meet.empty() ? 0 : deck_.size()),
      make_sink_(of_run.make_sink) {
  if (problem.complement && make_sink_) {
    make_sink_ = [this] {
      return std::make_unique<ComplementSink>(*problem_.complement, options.make_sink());
    };
  }
  if (!problem.goal.is_set()) return;
  incumbent = of_run.incumbent ? of_run.incumbent : std::make_shared<Incumbent>(problem);
  if (!offer_saved_hands(state.tally, *incumbent))
    throw InputError("the saved state has a hand that is no answer to this problem");
  make_sink_ = [this] { return std::make_unique<GoalSink>(problem_, *incumbent, state.tally); };
}

void Driver::save() {
  std::erase_if(state.tally, [](const auto& entry) { return entry.first.series == kIncumbent; });
  if (incumbent && incumbent->value())
    state.tally[hand_key(kIncumbent, incumbent->cards(), deck_.size())] = 1;
  if (options.tracer != nullptr) options.tracer->save(state);
  if (options.save) options.save(state);
}

// The walk goes in stretches, each ended by a stop, a save or an interlude.
void Driver::walk(const WorkerMaker& make_worker, double nodes, const char* unit) {
  if (state.undone.empty()) return;
  WorkerThreads threads(make_worker, make_sink_, control);
  // A shard that has outgrown the average one no longer knows how far it is.
  const auto fraction = [&](double visited) { return visited < nodes ? visited / nodes : -1; };
  const uint64_t visited_before = state.visited();
  double cpu_mark = process_cpu_seconds();
  double next_save = control.elapsed_seconds() + options.save_seconds;
  const auto save_is_due = [&] { return options.save && control.elapsed_seconds() >= next_save; };
  Interludes interludes(control);
  const auto interlude_is_due = [&] { return options.interlude && interludes.is_due(); };
  while (!state.undone.empty() && !control.stopped()) {
    if (save_is_due()) {
      save();
      next_save = control.elapsed_seconds() + options.save_seconds;
    }
    if (interlude_is_due()) options.interlude(interludes.take_seconds());
    state.undone = threads.walk(state.undone, state.tally, [&] {
      const uint64_t visited = visited_before + threads.visited();
      control.report({fraction(visited), visited, unit});
      return save_is_due() || interlude_is_due();
    });
    if (problem_.goal.wants_ties) keep_largest(state.tally, kUnsettled);
    state.fraction = state.undone.empty() ? 1 : fraction(state.visited());
    const double cpu_now = process_cpu_seconds();
    state.cpu_seconds += cpu_now - std::exchange(cpu_mark, cpu_now);
  }
  control.report({});  // the last figure says nothing of the checks that follow
}

StageKeeping Driver::stage_keeping() {
  if (!shelf_ && options.open_shelf) shelf_ = options.open_shelf();
  return {shelf_.get(), shard(), options.save_seconds, [this](double fraction) {
            ++state.advances;
            state.fraction = fraction;
            save();
          }};
}

bool Driver::offer(std::span<const int> cards, const mpz_class& stabiliser) {
  return keep(cards, stabiliser, values_of(cards, stabiliser, control));
}

std::optional<uint64_t> Driver::values_of(std::span<const int> cards, const mpz_class& stabiliser,
                                          const Control& under) const {
  const bool needs_hand = !problem_.by.empty() || !problem_.where.empty();
  return problem_.values_of(needs_hand ? deck_.hand(cards) : Hand(), stabiliser, packing_, under);
}

bool Driver::keep(std::span<const int> cards, const mpz_class& stabiliser,
                  std::optional<uint64_t> values) {
  const int n = static_cast<int>(cards.size());
  findings.largest = std::max(findings.largest, n);
  if (!values || (!problem_.meet.empty() && !blocks_.are_met_by(cards))) return false;
  ++findings.classes[{n, *values, stabiliser}];
  if (!make_sink_) return true;
  if (!own_sink_) own_sink_ = make_sink_();
  Order order;
  order.set(stabiliser);
  own_sink_->take({cards, order, *values});
  return true;
}

// A sink gets the least image of each class. An image need not have prescribed symmetries, so with
// those it gets the first hand in the tally's order. Neither depends on the threads or the shards.
void Driver::settle(const Control& grace) {
  if (problem_.goal.wants_ties) keep_largest(state.tally, kUnsettled);
  struct Met {
    std::vector<int> cards;
    std::vector<int> form;
    bool is_rigid = false;
    mpz_class stabiliser;
    std::optional<uint64_t> values;
  };
  constexpr size_t kHandsForThread = 64;
  auto next = state.tally.lower_bound({.series = kUnsettled});
  const auto end = state.tally.lower_bound({.series = kUnsettled + 1});
  if (next == end) return;
  const Action& action = *problem_.class_action();
  const bool wants_least = options.make_sink && !problem_.is_symmetric();
  const size_t threads =
      std::min<size_t>(control.threads, std::distance(next, end) / kHandsForThread + 1);
  ThreadArena arena(static_cast<int>(threads));
  std::vector<std::optional<HandForms>> forms(threads);
  std::set<std::vector<int>> known;
  while (next != end) {
    std::vector<Met> batch;
    for (; next != end && batch.size() < kHandsForThread * threads; ++next) {
      batch.push_back({cards_in(next->first)});
      if (!batch.back().cards.empty() && batch.back().cards.back() >= deck_.size())
        throw InputError("the saved state has a hand that this problem does not");
    }
    const auto for_each_met = [&](const auto& work) {
      arena.run([&] { run_tasks(batch.size(), [&](size_t i) { work(batch[i]); }); });
    };
    for_each_met([&](Met& met) {
      std::optional<HandForms>& own = forms[tbb::this_task_arena::current_thread_index()];
      if (!own) own.emplace(action, grace);
      std::ranges::copy(own->form(met.cards), std::back_inserter(met.form));
      met.is_rigid = own->proved_rigid();
    });
    std::vector<Met> fresh;
    for (Met& met : batch) {
      if (known.insert(std::move(met.form)).second) fresh.push_back(std::move(met));
    }
    batch = std::move(fresh);
    for_each_met([&](Met& met) {
      const Hand hand = deck_.hand(met.cards);
      met.stabiliser = met.is_rigid ? 1 : action.stabiliser(hand, {&grace}).order;
      if (wants_least) met.cards = deck_.indices(action.least_image(hand, {&grace}).hand);
      met.values = values_of(met.cards, met.stabiliser, grace);
    });
    for (const Met& met : batch) keep(met.cards, met.stabiliser, met.values);
  }
}

void Driver::flush() {
  if (own_sink_) own_sink_->flush();
}

Result drive(const Method& method, const Problem& problem, const Options& options,
             Control& control) {
  Driver driver(problem, options, control);
  Result result;
  try {
    method.work(problem, driver);
    result.finished = driver.state.undone.empty();
  } catch (const Stopped&) {
    result.finished = false;
  }
  driver.flush();
  // The save comes before the settling, which a resumed run does again.
  driver.save();
  method.read_tally(problem, driver.state.tally, driver.findings);
  // A finished search is worth checking even if a stop has just been asked for. One that will not
  // go on gives the classes that it has met.
  if ((result.finished || !(options.save || options.shard)) && driver.shard().count == 1) {
    GracePeriod grace(control);
    try {
      if (result.finished) {
        std::ranges::copy(method.check(problem, driver.state.tally, grace.control),
                          std::back_inserter(driver.findings.checks));
      }
      driver.settle(grace.control);
    } catch (const Stopped&) {
      result.finished = false;
    }
    driver.flush();
  }
  if (problem.complement) turn_complements(*problem.complement, driver.findings);
  static_cast<Findings&>(result) = std::move(driver.findings);
  result.state = std::move(driver.state);
  if (!result.finished) result.checks.clear();
  if (problem.goal.wants_ties) report_largest(result);
  if (result.best.empty() && driver.incumbent && driver.incumbent->value())
    result.best = {driver.incumbent->cards()};
  const mpz_class order = problem.class_action()->order();
  for (const auto& [key, classes] : result.classes) {
    const auto& [n, values, stabiliser] = key;
    result.counts.push_back({n, values, stabiliser, classes, order / stabiliser * classes});
  }
  return result;
}

}  // namespace isodeck::search
