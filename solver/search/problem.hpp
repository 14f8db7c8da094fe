// What an enumeration is asked for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "deck/patterns/pattern.hpp"
#include "symmetry/action.hpp"

namespace isodeck::search {

inline constexpr int kMaxCards = 65536;
inline constexpr int kMaxTunedCards = 4096;
// The most cards in a hand, or in its complement where that is walked instead.
inline constexpr int kMaxDepth = 2048;

enum class Engine {
  kAuto,   // tuned, up to kMaxTunedCards
  kNauty,  // plain
};

enum class Comparison { kLess, kAtMost, kEqual, kAtLeast, kGreater };

// Compares a hand's number of matches, or with an empty pattern its stabiliser's order.
struct Condition {
  Pattern pattern;
  Comparison comparison = Comparison::kEqual;
  mpz_class bound;

  template <class Number>
  bool holds_for(const Number& value) const {
    const int order = -cmp(bound, value);
    return order < 0    ? comparison <= Comparison::kAtMost
           : order == 0 ? comparison >= Comparison::kAtMost && comparison <= Comparison::kAtLeast
                        : comparison >= Comparison::kAtLeast;
  }
};

struct Problem {
  ActionPtr action;
  int min_n = 0;
  std::optional<int> max_n;  // nothing: every size that occurs
  Pattern avoid;
  bool maximal = false;  // keeps only hands to which `avoid` lets no card be added
  Pattern by;            // its matches are tallied
  std::vector<Condition> where;
  Engine engine = Engine::kAuto;
  std::string rule;  // a name in the table of rules; if empty, the newest that suits

  Deck deck() const { return action->deck(); }
  // Every hand of n cards, under the same action and rule.
  Problem all_hands(int n) const {
    return {.action = action, .min_n = n, .max_n = n, .engine = engine, .rule = rule};
  }
};

// Throws InputError for a problem that is ill-formed or past a limit.
void require_valid(const Problem& problem);

struct Shard {
  int64_t index = 0;
  int64_t count = 1;
};

}  // namespace isodeck::search
