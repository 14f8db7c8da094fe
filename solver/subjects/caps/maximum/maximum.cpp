// A short search gives a lower bound. Either method meets every class of that size or
// more, and the largest are told apart by their least images.
#include "subjects/caps/maximum/maximum.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "core/grace_period.hpp"
#include "deck/dense_deck.hpp"
#include "search/run/enumerate.hpp"
#include "subjects/caps/maximum/branch_and_bound.hpp"
#include "subjects/caps/search/search.hpp"
#include "symmetry/least_image.hpp"
#include "symmetry/stabiliser.hpp"

namespace isodeck::caps {
namespace {

// The classes of the largest size met so far. Thread-safe.
class LargestClasses {
 public:
  LargestClasses(const MaximumParams& params, const Control& control)
      : params_(params), control_(control) {}

  // For a hand from the search, whose class the proof has yet to meet.
  void raise_bound(const Hand& hand) {
    const std::lock_guard lock(mutex_);
    if (hand.size() <= largest_.size()) return;
    largest_ = searched_ = hand;
    images_.clear();
  }

  void add(const Hand& hand) {
    const std::lock_guard lock(mutex_);
    if (hand.size() < largest_.size()) return;
    if (hand.size() > largest_.size()) {
      largest_ = hand;
      images_.clear();
    }
    try {
      images_.insert(least_image(params_.deck, params_.group, hand, {&control_}).hand);
    } catch (const Stopped&) {
      lost_a_class_ = true;
    }
  }

  const Hand& largest() const { return largest_; }
  const Hand& searched() const { return searched_; }

  // Throws Stopped.
  void sum_up(MaximumResult& result) const {
    if (lost_a_class_) throw Stopped();
    if (images_.empty()) throw CheckFailed("the proof met no hand as large as the search's");
    const mpz_class order = group_order(params_.deck, params_.group);
    for (const Hand& hand : images_) {
      result.hands += order / stabiliser(params_.deck, params_.group, hand, {&control_}).order;
    }
    result.classes = images_.size();
    result.example = *images_.begin();
  }

 private:
  const MaximumParams& params_;
  const Control& control_;
  std::mutex mutex_;
  Hand largest_;
  Hand searched_;
  std::set<Hand> images_;
  bool lost_a_class_ = false;
};

class LargestSink final : public search::ClassSink {
 public:
  LargestSink(Deck deck, LargestClasses& largest) : dense_(deck), largest_(largest) {}
  void take(const search::FoundClass& found) override { largest_.add(dense_.hand(found.cards)); }

 private:
  DenseDeck dense_;
  LargestClasses& largest_;
};

search::Problem enumeration_from(const MaximumParams& params, size_t least) {
  return {.deck = params.deck,
          .group = params.group,
          .min_n = static_cast<int>(least),
          .avoid = params.avoid};
}

// Returns false if the time ran out before the search had tried all its groups.
bool search_for_bound(const MaximumParams& params, std::optional<double> seconds,
                      LargestClasses& largest, Control& control) {
  constexpr uint64_t kGroups = 300;
  Control turn(&control);
  if (seconds) turn.stop_after(*seconds);
  try {
    caps::search({.deck = params.deck,
                  .avoid = params.avoid,
                  .most_groups = kGroups,
                  .on_record = [&](const Hand& hand) { largest.raise_bound(hand); }},
                 turn);
  } catch (const Stopped&) {
    return false;
  }
  return !turn.stopped();
}

// The walk is no shorter for a good bound, which matters only if the run is stopped. On a large
// deck the search can be far the slower, so the two take ever longer turns until it is done.
search::Result walk_beside_search(const MaximumParams& params, LargestClasses& largest,
                                  Control& control) {
  constexpr double kFirstTurnSeconds = 0.2;
  constexpr double kSearchShare = 0.25;
  search::Options options{
      .make_sink = [&] { return std::make_unique<LargestSink>(params.deck, largest); }};
  for (double seconds = kFirstTurnSeconds;; seconds *= 2) {
    Control turn(&control);
    if (!search_for_bound(params, kSearchShare * seconds, largest, control)) {
      turn.stop_after(seconds);
    }
    search::Result walk =
        search::enumerate(enumeration_from(params, largest.largest().size()), options, turn);
    if (walk.finished) return walk;
    control.throw_if_stopped();
    options.start = std::move(walk.state);
  }
}

void prove_by_enumeration(const MaximumParams& params, LargestClasses& largest,
                          MaximumResult& result, Control& control) {
  const search::Result walk = walk_beside_search(params, largest, control);
  largest.sum_up(result);
  uint64_t classes = 0;
  mpz_class hands;
  for (const search::Count& count : walk.counts) {
    if (count.n != walk.largest) continue;
    classes += count.classes;
    hands += count.hands;
  }
  if (classes != result.classes || hands != result.hands) {
    throw CheckFailed("the enumeration has {} largest classes, and their least images give {}",
                      classes, result.classes);
  }
  result.checks = walk.checks;
  result.checks.emplace_back("least images and stabilisers give the enumeration's counts");
}

void prove_by_bounds(const MaximumParams& params, LargestClasses& largest, MaximumResult& result,
                     Control& control) {
  search_for_bound(params, std::nullopt, largest, control);
  control.throw_if_stopped();
  branch_and_bound(
      params.deck, params.avoid, static_cast<int>(largest.largest().size()),
      [&](const Hand& hand) { largest.add(hand); }, control);
  largest.sum_up(result);
  result.checks.emplace_back("branch and bound meets a hand as large as the search's");
}

Method chosen_method(const MaximumParams& params) {
  const bool can_bound = can_branch_and_bound(params.deck, params.avoid);
  if (params.method == Method::kBound && !can_bound) {
    throw InputError(
        "--method bound is not allowed for {} on {}: it takes matches of two or three cards, in a "
        "deck of at most {} cards and {} values",
        params.avoid.name(), params.deck.name(), kMostBoundedCards, kMostBoundedValues);
  }
  if (params.method != Method::kAuto) return params.method;
  return can_bound && params.group == Group::kWreath ? Method::kBound : Method::kEnumerate;
}

}  // namespace

Group quickest_group(Deck deck, const Pattern& pattern) {
  return prime_deck(deck) && pattern.preserved_by(Group::kAffine) ? Group::kAffine : Group::kWreath;
}

MaximumResult find_maximum(const MaximumParams& params, Control& control) {
  search::require_valid(enumeration_from(params, 0));
  MaximumResult result{.method = chosen_method(params)};
  LargestClasses largest(params, control);
  try {
    (result.method == Method::kBound ? prove_by_bounds : prove_by_enumeration)(params, largest,
                                                                               result, control);
    result.finished = true;
  } catch (const Stopped&) {
    result.example = largest.largest();
    std::sort(result.example.begin(), result.example.end());
  }
  // The search has had its own hands verified, and a stop leaves no time to do that again.
  const GracePeriod grace(control);
  if (result.example != largest.searched() &&
      !is_solution({.deck = params.deck, .avoid = params.avoid}, result.example, grace.control)) {
    throw CheckFailed("the verifier refused the example of {} cards", result.example.size());
  }
  result.checks.emplace_back("the verifier finds no match in the example");
  return result;
}

}  // namespace isodeck::caps
