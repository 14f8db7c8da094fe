#include "search/methods/branch_and_bound/walker.hpp"

#include "core/machine.hpp"
#include "search/run/method.hpp"

namespace isodeck::search {
namespace {

// Floors push the number of cards up, so they need a bound from below.
int sense_of_relaxation(const Problem& problem, const BoundTables& tables) {
  return tables.floors > 0 && !problem.goal.is_most_cards() ? 1 : -1;
}

}  // namespace

BoundWalker::BoundWalker(const Problem& problem, const BoundTables& tables, Incumbent* incumbent,
                         const Control& control)
    : problem_(problem),
      control_(control),
      stated_sizes_(possible_sizes(problem)),
      packing_(problem.packing()),
      path_(problem, tables, control),
      counting_(path_),
      linear_(path_, counting_, sense_of_relaxation(problem, tables), control) {
  if (incumbent != nullptr) incumbent_.emplace(*incumbent, problem);
  if (problem.maximal) maximality_ = std::make_unique<Maximality>(problem);
}

void BoundWalker::trace(const TraceTables& tables, Tracer* tracer) {
  path_.start_trace(trace_.emplace(tables, tracer));
  stated_sizes_ = {problem_.min_n, problem_.max_n.value_or(path_.tables.units)};
}

Sizes BoundWalker::sizes() const {
  Sizes sizes = stated_sizes_;
  if (!incumbent_ || !problem_.goal.counts_cards() || visit_cut_ != nullptr) return sizes;
  if (const std::optional<int64_t> best = incumbent_->value()) {
    const auto sought = static_cast<int>(problem_.goal.sought_after(*best));
    if (problem_.goal.sense > 0) sizes.least = std::max(sizes.least, sought);
    if (problem_.goal.sense < 0) sizes.most = std::min(sizes.most, sought);
  }
  return sizes;
}

std::vector<Branch> BoundWalker::walk(const Branch& branch, const Requests& requests) {
  hand_back_.start(requests);
  relaxes_from_ = visit_cut_ != nullptr ? HUGE_VAL : 0;
  if (trace_) {
    // A piece may rest only on earlier ones, and the thread's last piece may be a later one.
    path_.start_afresh();
    trace_->begin_piece(branch.path);
  }
  try {
    if (replay(branch.path)) explore(branch.from == Branch::kWithRoot);
  } catch (const Stopped&) {
    path_.back_to({});
    return {branch};
  }
  if (trace_) trace_->end_piece();
  std::ranges::reverse(undone_);
  return std::exchange(undone_, {});
}

// A thread's next branch mostly lies beside its last, so it keeps what it can of its path. Returns
// false if the branch turns out to be finished.
bool BoundWalker::replay(const std::vector<int>& steps) {
  path_.back_to(steps);
  for (const int step : std::span(steps).subspan(path_.steps().size())) {
    const int unit = step / 2;
    if (step == closing_step(unit)) {
      if (has_card(path_.held(), unit)) continue;
      if (trace_) trace_->recall({&unit, 1});
      path_.close(unit);
    } else if (!has_card(path_.top().open.data(), unit)) {
      return false;
    } else if (!step_in(unit)) {
      path_.put_back();
      return false;
    }
  }
  return !path_.frame(0).is_overfull;
}

// Returns false if the new hand is an image of a finished one.
bool BoundWalker::step_in(int unit) {
  constexpr double kLeastWorthwhile = 4000;
  constexpr double kBudgetOfCut = 3e5;
  path_.take(unit);
  if (!path_.may_have_images() || path_.top().size >= sizes().most) return true;
  const double budget = visit_cut_ != nullptr ? kBudgetOfCut : pacing_.image_budget(path_.depth());
  if (budget < kLeastWorthwhile && !path_.was_symmetric()) return true;
  if (path_.find_images(static_cast<uint64_t>(std::min(budget, 1e9)))) return true;
  if (trace_) trace_->end_hand();
  return false;
}

// Returns false if it left some of the subtree in undone_, and then the path stays where it was.
bool BoundWalker::explore(bool is_new) {
  const int depth = path_.depth();
  if (is_new) record();
  if (branchings_.size() <= depth) branchings_.resize(depth + 1);
  Branching& branching = branchings_[depth];
  const double start = path_.cost;
  const bool decides = is_new && start >= relaxes_from_;
  const double delay = decides ? pacing_.delay(depth, start) : 0;
  if (decides) relaxes_from_ = start + delay;
  do {
    branching.units.clear();
    branching.is_exhaustive = false;
    branching.last_step.clear();
    const Sizes now = sizes();
    if (!counting_.narrow(now)) break;
    using enum LinearBound::Verdict;
    const bool waits = path_.cost < relaxes_from_;
    const auto verdict = waits ? kNotTried : linear_.branch(now, branching);
    if (verdict == kHopeless || (verdict == kNotTried && !counting_.branch(now, branching)) ||
        branching.units.empty())
      break;
    if (trace_ && (verdict != kNotTried || path_.top().lack == 0)) trace_->keep();
    for (const int unit : branching.units) {
      if (!has_card(path_.top().open.data(), unit)) continue;
      if (!visit_child(unit)) return false;
      if (trace_ && (trace_->is_long() || depth + 1 == cut_depth_)) path_.begin_piece_after(unit);
      path_.close(unit);
      // Once the delay is over, the relaxation has its say on the rest.
      if (!waits || path_.cost < relaxes_from_) continue;
      branching.is_exhaustive = false;
      break;
    }
  } while (!branching.is_exhaustive);
  if (trace_) {
    trace_->add(branching.last_step);
    trace_->end_hand();
  }
  if (is_new) pacing_.note_subtree(depth, path_.cost - start);
  if (decides) {
    pacing_.note_choice(depth, delay > 0, path_.cost - start);
    relaxes_from_ = 0;
  }
  return true;
}

bool BoundWalker::visit_child(int unit) {
  if (hand_back_.is_due()) {
    undone_.push_back({path_.steps(), 0});
    return false;
  }
  if (sampling_) return sample_child(unit);
  visited.store(visited.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  if (visit_cut_ != nullptr) control_.throw_if_stopped();
  const size_t steps = path_.steps().size();
  const BoundTrace::Mark start = trace_ ? trace_->mark() : BoundTrace::Mark();
  if (step_in(unit)) {
    if (path_.depth() == cut_depth_) {
      if (trace_) trace_->keep();
      (*visit_cut_)(path_.steps());
    } else if (!explore(true)) {
      undone_.push_back(
          {{path_.steps().begin(), path_.steps().begin() + static_cast<std::ptrdiff_t>(steps)}, 0});
      undone_.back().path.push_back(closing_step(unit));
      return false;
    }
  }
  path_.put_back();
  if (trace_) trace_->shorten(start, unit);
  return true;
}

// A child is entered with a known chance, and then stands for so many (Horvitz and Thompson, 1952).
// Those that are passed over count as finished, as they would be in the whole walk.
bool BoundWalker::sample_child(int unit) {
  control_.throw_if_stopped();
  Sampling& sampling = sampling_.value();
  int& entered = sampling.entered[path_.depth()];
  const double chance = std::min(1.0, std::ldexp(sampling.weight, -entered / sampling.width));
  if (sampling.random.uniform() >= chance) return true;
  ++entered;
  const double weight = std::exchange(sampling.weight, sampling.weight / chance);
  const double start = path_.cost;
  if (step_in(unit)) explore(true);
  path_.put_back();
  sampling.weight = weight;
  const double skipped = (path_.cost - start) * (1 / chance - 1);
  path_.cost += skipped;
  sampling.skipped_cost += skipped;
  return true;
}

void BoundWalker::record() {
  constexpr size_t kBytesPerHand = 400;
  const BoundPath::Frame& frame = path_.top();
  const Sizes now = sizes();
  if (frame.lack > 0 || frame.size < now.least || frame.size > now.most) return;
  if (maximality_ && count_cards(frame.open.data(), path_.tables.words) > 0) return;
  std::vector<int> cards = problem_.cards_of(path_.hand());
  if (maximality_ && !maximality_->holds_for(cards)) return;
  const DenseDeck deck(problem_.deck());
  if (!problem_.where.empty()) {
    const Hand hand = deck.hand(cards);
    const bool needs_order = problem_.has_condition_on_stabiliser();
    const mpz_class order =
        needs_order ? problem_.class_action()->stabiliser(hand, {&control_}).order : 1;
    if (!problem_.values_of(hand, order, packing_, control_)) return;
  }
  if (sampling_) sampling_->sample.answers[frame.size] += sampling_->weight;
  if (incumbent_) incumbent_->take(cards);
  if (incumbent_ && !problem_.goal.wants_ties) return;
  if (trace_) trace_->meet_answer(cards);

  // One form for each class keeps the tally small. A hand with prescribed symmetries is listed as
  // it is kept here, so that must not depend on nauty's version.
  const Action& action = *problem_.tree_action();
  const DenseDeck units(action.deck());
  if (!forms_) forms_.emplace(action, control_);
  cards = problem_.is_symmetric()
              ? problem_.cards_of(
                    units.indices(action.least_image(units.hand(path_.hand()), {&control_}).hand))
              : problem_.cards_of(forms_->form(path_.hand()));
  path_.cost += 1000.0 * frame.size;
  kept_ += tally_.emplace(hand_key(kUnsettled, cards, deck.size()), 1).second ? 1 : 0;
  static const uint64_t most_bytes = usable_memory_bytes() / 2;
  if (kept_ * control_.threads * (kBytesPerHand + deck.size() / 4 + 8 * cards.size()) <= most_bytes)
    return;
  throw OutOfRoom(
      "branch and bound has met {} classes, which is more than the memory holds: use --engine "
      "cards",
      kept_);
}

void BoundWalker::cut(int depth, const std::function<void(const std::vector<int>&)>& visit) {
  std::tie(cut_depth_, visit_cut_) = std::pair(depth, &visit);
  const bool is_whole = walk({{}, Branch::kWithRoot}, no_requests_).empty();
  std::tie(cut_depth_, visit_cut_) = std::pair(-1, nullptr);
  if (!is_whole) throw Stopped();
}

BoundWalker::Sample BoundWalker::sample(int width, Random& random) {
  sampling_.emplace(Sampling{width, random});
  path_.cost = 0;
  if (!walk({{}, Branch::kWithRoot}, no_requests_).empty()) throw Stopped();
  Sample sample = std::move(sampling_->sample);
  sample.cost = path_.cost;
  sample.own_cost = path_.cost - sampling_->skipped_cost;
  sampling_.reset();
  return sample;
}

}  // namespace isodeck::search
