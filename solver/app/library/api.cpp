// Checks what a caller gives, and hands it to the solver. Counting and enumerating run the
// commands. The questions about a hand call what their commands call, since a command reads a hand
// from text.
#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "app/commands.hpp"
#include "core/machine.hpp"
#include "core/version.hpp"
#include "deck/dense_deck.hpp"
#include "deck/patterns/matches.hpp"
#include "isodeck/isodeck.hpp"
#include "symmetry/groups.hpp"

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

ActionPtr checked_action(Deck deck, Group group) {
  return (group == Group::kAffine ? affine_action : wreath_action)(checked_deck(deck));
}

// Returns the cards in order.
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

// Keeps the first exception of the caller's own code, and stops the run.
class CallerFailure {
 public:
  explicit CallerFailure(Control& control) : control_(control) {}

  template <class Call>
  void guard(const Call& call) {
    try {
      call();
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      control_.stop();
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  Control& control_;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

// Calls a visitor until the run has had enough. With a `turn`, it waits for that first.
class VisitingSink final : public search::ClassSink {
 public:
  VisitingSink(ClassVisitor visit, std::mutex* turn, const Hand& all_cards, Control& control,
               CallerFailure& failure)
      : visit_(std::move(visit)),
        turn_(turn),
        all_cards_(all_cards),
        control_(control),
        failure_(failure) {}

  void take(const search::FoundClass& found) override {
    hand_.resize(found.cards.size());
    numbers_.resize(found.cards.size(), -1);
    for (size_t i = 0; i < hand_.size(); ++i) {
      if (numbers_[i] != found.cards[i]) hand_[i] = all_cards_[numbers_[i] = found.cards[i]];
    }
    const uint64_t small = found.stabiliser.small();
    if (small == 0 || small != small_order_) {
      small_order_ = small;
      order_ = small != 0 ? std::to_string(small) : found.stabiliser.value().get_str();
    }
    const auto lock = turn_ != nullptr ? std::unique_lock(*turn_) : std::unique_lock<std::mutex>();
    failure_.guard([&] {
      if (!control_.stopped() && !visit_(hand_, order_)) control_.stop();
    });
  }

 private:
  ClassVisitor visit_;
  std::mutex* turn_;
  const Hand& all_cards_;
  Control& control_;
  CallerFailure& failure_;
  // The last class, since the next one has mostly the same cards and order.
  Hand hand_;
  std::vector<int> numbers_;
  Count order_;
  uint64_t small_order_ = 0;
};

// A command gives one row for one size.
Count only_cell(const Outcome& outcome, std::string_view column) {
  return outcome.table.rows.at(0).at(outcome.table.find_column(column).value());
}

Arguments::Values problem_values(Deck deck, int n, Group group) {
  return {{"deck", {checked_deck(deck).name()}},
          {"n", {to_cell(n)}},
          {"group", {group == Group::kAffine ? "affine" : "wreath"}}};
}

Enumeration visit_classes(Deck deck, int n, const std::function<ClassVisitor()>& make_visitor,
                          std::mutex* turn, const EnumerateOptions& options) {
  return with_standard_errors([&]() -> Enumeration {
    if (options.threads < 0 || options.threads > kMaxThreads) {
      throw InputError("{} threads are not allowed: use 0 to {}", options.threads, kMaxThreads);
    }
    Control control;
    control.threads = options.threads == 0 ? default_threads() : options.threads;
    Arguments::Values values = problem_values(deck, n, options.group);
    if (!options.avoid.empty()) values["avoid"] = options.avoid;
    CallerFailure failure(control);
    Hand all_cards;
    const search::SinkMaker make_sink = [&] {
      if (all_cards.empty()) all_cards = DenseDeck(checked_deck(deck)).all_cards();
      ClassVisitor visit;
      failure.guard([&] { visit = make_visitor(); });
      return std::make_unique<VisitingSink>(std::move(visit), turn, all_cards, control, failure);
    };
    const Outcome outcome = run_command(find_command(all_commands, "enumerate"), values, control,
                                        make_visitor ? make_sink : nullptr);
    failure.rethrow();
    if (control.stopped()) return {};
    return {only_cell(outcome, "classes"), only_cell(outcome, "hands"), true};
  });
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
    Control control;
    control.threads = default_threads();
    return only_cell(
        run_command(find_command(all_commands, "count"), problem_values(deck, n, group), control),
        "classes");
  });
}

Enumeration enumerate(Deck deck, int n, const ClassVisitor& visit,
                      const EnumerateOptions& options) {
  std::mutex turn;
  std::function<ClassVisitor()> share;
  if (visit) share = [&]() -> ClassVisitor { return std::cref(visit); };
  return visit_classes(deck, n, share, &turn, options);
}

Enumeration enumerate_concurrently(Deck deck, int n,
                                   const std::function<ClassVisitor()>& make_visitor,
                                   const EnumerateOptions& options) {
  return visit_classes(deck, n, make_visitor, nullptr, options);
}

Hand canonical_form(Deck deck, const Hand& hand, Group group) {
  return with_standard_errors(
      [&] { return checked_action(deck, group)->least_image(checked_hand(deck, hand)).hand; });
}

std::optional<Isomorphism> find_isomorphism(Deck deck, const Hand& from, const Hand& onto,
                                            Group group) {
  return with_standard_errors([&]() -> std::optional<Isomorphism> {
    const auto map = checked_action(deck, group)
                         ->isomorphism(checked_hand(deck, from), checked_hand(deck, onto));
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
