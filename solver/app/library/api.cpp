// Checks what a caller gives, and hands it to the solver.
#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "core/machine.hpp"
#include "core/version.hpp"
#include "count/count.hpp"
#include "deck/dense_deck.hpp"
#include "deck/patterns/matches.hpp"
#include "isodeck/isodeck.hpp"
#include "search/run/enumerate.hpp"
#include "symmetry/least_image.hpp"
#include "symmetry/stabiliser.hpp"

namespace isodeck::api {
namespace {

// The solver's own exception types are not public.
template <class Work>
auto with_standard_errors(const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.code() == ExitCode::kBadInput) throw std::invalid_argument(error.what());
    throw std::runtime_error(error.what());
  }
}

isodeck::Deck checked_deck(Deck deck) {
  return parse_deck(fmt::format("{}^{}", deck.values, deck.attributes));
}

isodeck::Group checked_group(Deck deck, Group group) {
  const auto own = group == Group::kAffine ? isodeck::Group::kAffine : isodeck::Group::kWreath;
  require_group(checked_deck(deck), own);
  return own;
}

// Sorted.
Hand checked_hand(Deck deck, const Hand& hand) {
  const auto is_value = [&](Digit digit) { return digit < deck.values; };
  for (size_t i = 0; i < hand.size(); ++i) {
    if (hand[i].size() != deck.attributes ||
        !std::all_of(hand[i].begin(), hand[i].end(), is_value)) {
      throw InputError("card {} of the hand is not allowed: a card is {} digits below {}", i,
                       deck.attributes, deck.values);
    }
  }
  Hand sorted = hand;
  std::sort(sorted.begin(), sorted.end());
  if (const auto twice = std::adjacent_find(sorted.begin(), sorted.end()); twice != sorted.end()) {
    throw InputError("card {} of the hand is repeated: a hand holds each card once",
                     std::find(hand.begin(), hand.end(), *twice) - hand.begin());
  }
  return sorted;
}

// Lets the threads reach the caller's visitor one at a time, and none once it has had enough.
class Visits {
 public:
  Visits(const ClassVisitor& visit, isodeck::Deck deck, Control& control)
      : visit_(visit), deck_(deck), control_(control) {}

  void take(const search::FoundClass& found) {
    const Hand hand = deck_.hand(found.cards);
    const Count stabiliser = found.stabiliser.value().get_str();
    const std::lock_guard lock(mutex_);
    if (control_.stopped()) return;
    try {
      if (!visit_(hand, stabiliser)) control_.stop();
    } catch (...) {
      failure_ = std::current_exception();
      control_.stop();
    }
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  const ClassVisitor& visit_;
  DenseDeck deck_;
  Control& control_;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

class VisitingSink final : public search::ClassSink {
 public:
  explicit VisitingSink(Visits& visits) : visits_(visits) {}
  void take(const search::FoundClass& found) override { visits_.take(found); }

 private:
  Visits& visits_;
};

Enumeration run_enumeration(const search::Problem& problem, const ClassVisitor& visit,
                            int threads) {
  search::require_valid(problem);
  if (threads < 0 || threads > kMaxThreads) {
    throw InputError("{} threads are not allowed: use 0 to {}", threads, kMaxThreads);
  }
  Control control;
  control.threads = threads == 0 ? default_threads() : threads;
  Visits visits(visit, problem.deck, control);
  search::Options options;
  if (visit) options.make_sink = [&] { return std::make_unique<VisitingSink>(visits); };
  const search::Result result = search::enumerate(problem, options, control);
  visits.rethrow_failure();
  if (control.stopped()) return {};
  mpz_class classes;
  mpz_class hands;
  for (const search::Count& count : result.counts) {
    classes += count.classes;
    hands += count.hands;
  }
  return {classes.get_str(), hands.get_str(), result.finished};
}

}  // namespace

std::string version() { return isodeck::version(); }

Hand parse_hand(Deck deck, const std::string& text) {
  return with_standard_errors([&] { return isodeck::parse_hand(checked_deck(deck), text); });
}

std::string format_hand(const Hand& hand) {
  return with_standard_errors([&] { return isodeck::format_hand(hand); });
}

Count count_classes(Deck deck, int n, Group group) {
  return with_standard_errors([&] {
    const count::Params params{
        deck.values, deck.attributes, deck.attributes, checked_group(deck, group), n, n};
    if (n < 0 || n > checked_deck(deck).size()) {
      throw InputError("a hand of {} cards is not allowed: use 0 to the size of the deck", n);
    }
    Control control;
    control.threads = default_threads();
    return count::count_by_size(params, control).decks.front().of_size(n).get_str();
  });
}

Enumeration enumerate(Deck deck, int n, const ClassVisitor& visit,
                      const EnumerateOptions& options) {
  return with_standard_errors([&] {
    const isodeck::Deck own = checked_deck(deck);
    return run_enumeration(
        {own, checked_group(deck, options.group), n, n, parse_pattern(own, options.avoid)}, visit,
        options.threads);
  });
}

Hand canonical_form(Deck deck, const Hand& hand, Group group) {
  return with_standard_errors([&] {
    return least_image(checked_deck(deck), checked_group(deck, group), checked_hand(deck, hand))
        .hand;
  });
}

std::optional<Isomorphism> find_isomorphism(Deck deck, const Hand& from, const Hand& onto,
                                            Group group) {
  return with_standard_errors([&]() -> std::optional<Isomorphism> {
    const auto map = isomorphism(checked_deck(deck), checked_group(deck, group),
                                 checked_hand(deck, from), checked_hand(deck, onto));
    if (!map) return std::nullopt;
    return Isomorphism{format_map(*map), map->apply(from)};
  });
}

bool is_cap(Deck deck, const Hand& hand, const Patterns& avoid) {
  return with_standard_errors([&] {
    return for_each_match(parse_pattern(checked_deck(deck), avoid), checked_hand(deck, hand),
                          [](std::span<const int>) { return false; });
  });
}

}  // namespace isodeck::api
