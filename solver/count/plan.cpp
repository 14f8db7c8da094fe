// The estimates count the terms of each sum and the sizes of their numbers. The constants were
// fitted to timings, and are meant to be right within a factor of ten.
#include "count/plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "core/error.hpp"
#include "core/machine.hpp"
#include "core/text.hpp"

namespace isodeck::count {
namespace {

constexpr double kDay = 86400;
constexpr Cost kHopeless{1e30, 1e30};
// Past these, every estimate would be hopeless; stopping there keeps the estimates themselves
// quick.
constexpr int kMostParts = 200;
constexpr int64_t kMostSizes = int64_t{1} << 32;

double log2_cards(Deck deck) {
  if (deck.is_plain()) return deck.attributes * std::log2(std::max(deck.values, 1));
  return std::log2(std::min(deck.size().get_d(), 1e300));
}

// The number of cards, or kWholeDeck if that is less.
int64_t capped_cards(Deck deck) {
  return log2_cards(deck) < 62.5 ? deck.size().get_si() : kWholeDeck;
}

// An upper bound on the bits of C(cards, n) and of the binomials before it.
double count_bits(double log_cards, double n) {
  if (std::log2(n + 1) + 1 >= log_cards) return std::exp2(log_cards);
  return n * (log_cards - std::log2(n + 1) + 1.45);
}

// One coefficient for one cycle type.
double series_step_seconds(double bits) { return 2.5e-7 + 2e-11 * bits; }

// A digit stands for 3.3 bits, and lies in the table and in a growing text.
Cost holding_cost(double held, double printed, double bits) {
  return {printed * (1e-6 + 1e-10 * std::pow(bits, 1.4)),
          held * (50 + bits / 8) + printed * (300 + bits * 1.1)};
}

// For the sums over an index of so many types, to hands of n cards.
Cost burnside_cost(Deck deck, double types, int64_t n, bool is_total) {
  if (n > kMostSizes) return kHopeless;
  const auto sizes = static_cast<double>(n);
  const double step = series_step_seconds(count_bits(log2_cards(deck), sizes));
  return {types * (is_total ? 1 : sizes) * step, types * 1500};
}

Cost formulas_cost(Deck deck, const DeckFormulas& formulas, int64_t n, bool is_total) {
  if (deck.attributes > kMostParts || n > kMostSizes) return kHopeless;
  if (formulas.permutes_values && deck.values > kMostParts) return kHopeless;
  const double types = formulas.cycle_types(deck, n);
  Cost cost = burnside_cost(deck, types, n, is_total);
  cost.seconds +=
      types * 1.5e-5 + static_cast<double>(n) * deck.attributes * formulas.seconds_per_size;
  return cost;
}

Cost partitions_cost(Deck deck, int decks, int64_t n) {
  if (n > kMostParts) return kHopeless;
  const std::vector<double> numbers = partition_numbers(static_cast<int>(n));
  const double terms = std::accumulate(numbers.begin(), numbers.end(), 0.0);
  const double step = 1e-7 + 4e-11 * count_bits(log2_cards(deck), static_cast<double>(n));
  const double each = 6e-6 + 2e-8 * numbers[std::min<int64_t>(deck.values, n)] +
                      (deck.attributes + 3 * decks) * step;
  return {terms * each, numbers.back() * 200};
}

// GMP ends the process when it runs out of memory, so what a caller such as Python has already
// taken must be left out.
double usable_bytes() {
  static const uint64_t bytes = usable_memory_bytes();
  return 0.8 * static_cast<double>(std::min(bytes, address_space_left()));
}

// The last value in [least, most] that passes, given that `least` does.
template <class Passes>
int64_t last_passing(int64_t least, int64_t most, Passes passes) {
  while (least < most) {
    const int64_t middle = least + (most - least + 1) / 2;
    if (passes(middle)) {
      least = middle;
    } else {
      most = middle - 1;
    }
  }
  return least;
}

}  // namespace

Plan::Plan(const Request& of_request, const Control* control)
    : request(of_request), last(request.action->deck()), formulas(request.action->deck_formulas()) {
  if (formulas == nullptr)
    index = request.action->index_method(std::max<int64_t>(deepest_in(last), 1), {control});
  choose_method();
}

int64_t Plan::deepest_in(Deck deck) const {
  const int64_t cards = capped_cards(deck);
  if (request.is_total) return cards;
  if (request.min_n > cards) return 0;
  return std::min({request.max_n, cards / 2, cards - request.min_n});
}

void Plan::choose_method() {
  method = Method::kCycleIndex;
  cost = {};
  deepest = 0;
  for (int d = request.first_attributes; d <= last.attributes; ++d)
    deepest = std::max(deepest, deepest_in(deck(d)));
  const Deck reduced = formulas != nullptr ? formulas->reduced_deck(last, deepest) : last;
  if (formulas == nullptr) {
    cost = burnside_cost(last, index.types, deepest, request.is_total);
    cost.seconds += index.seconds;
  } else if (!permutes_values() || reduced.attributes > 1) {
    cost = formulas_cost(reduced, *formulas, deepest, request.is_total);
  }
  if (permutes_values() && !request.is_total && request.method != Method::kCycleIndex) {
    const Cost other =
        partitions_cost(reduced, last.attributes - request.first_attributes + 1, deepest);
    const bool cheaper = other.seconds < cost.seconds || cost.bytes > usable_bytes();
    if (request.method == Method::kPartitions || (cheaper && deepest <= kMostParts)) {
      method = Method::kPartitions;
      cost = other;
    }
  }
  const Cost result = result_cost();
  cost = {cost.seconds + result.seconds, cost.bytes + result.bytes};
}

// Holding the counts, and printing those that were asked for.
Cost Plan::result_cost() const {
  Cost sum;
  for (int d = request.first_attributes; d <= last.attributes; ++d) {
    const int64_t n = deepest_in(deck(d));
    const Deck reduced = formulas != nullptr ? formulas->reduced_deck(deck(d), n) : last;
    const bool all_ones = d == 1 && permutes_values();
    const double bits = all_ones ? 1 : count_bits(log2_cards(reduced), static_cast<double>(n));
    const int64_t largest = request.max_n == kWholeDeck ? capped_cards(deck(d)) : request.max_n;
    const double held = request.is_total ? 1 : static_cast<double>(n) + 1;
    const double printed = request.is_total ? 1 : static_cast<double>(largest - request.min_n) + 1;
    const Cost holding = holding_cost(held, printed, bits);
    sum = {sum.seconds + holding.seconds, sum.bytes + holding.bytes};
  }
  return sum;
}

bool Plan::fits(double seconds) const {
  return cost.seconds <= seconds && cost.bytes <= usable_bytes();
}

std::string Plan::what_would_fit(double seconds) const {
  const auto sizes_fit = [&](int64_t n) {
    Plan smaller = *this;
    smaller.request.min_n = 0;
    smaller.request.max_n = n;
    smaller.request.is_total = false;
    smaller.choose_method();
    return smaller.fits(seconds);
  };
  if (!sizes_fit(0))
    return "no size would fit, since the group has too many classes of elements to list";
  std::string advice = fmt::format("-n 0..{} would fit",
                                   last_passing(0, std::min(request.max_n, kMostSizes), sizes_fit));
  const auto deck_fits = [&](int64_t attributes) {
    Plan smaller = *this;
    smaller.last.attributes = static_cast<int>(attributes);
    smaller.request.first_attributes = std::min(request.first_attributes, smaller.last.attributes);
    smaller.choose_method();
    return smaller.fits(seconds);
  };
  if (formulas == nullptr) return advice;
  const Deck largest = deck(static_cast<int>(last_passing(0, last.attributes, deck_fits)));
  if (largest.attributes > 0 &&
      (request.max_n == kWholeDeck || request.max_n <= capped_cards(largest)))
    advice += fmt::format(", and so would this request on decks up to {}", largest.name());
  return advice;
}

// Only the counts by formulas use several threads.
void Plan::require_affordable(const Control& control) const {
  const int threads = formulas != nullptr ? control.threads : 1;
  const double seconds = kDay * threads;
  if (!fits(seconds)) {
    const std::string shortfall =
        cost.seconds > seconds
            ? "more than a day"
            : fmt::format("about {:.0f} MiB of memory, of which {:.0f} may be used",
                          cost.bytes / (1 << 20), usable_bytes() / (1 << 20));
    throw InputError("this count of the deck {} under the {} is too large: it would take {}; {}",
                     last.name(), request.action->description(), shortfall,
                     what_would_fit(seconds));
  }
  if (cost.seconds / threads > 60)
    control.note("this count will take roughly " + describe_seconds(cost.seconds / threads));
}

}  // namespace isodeck::count
