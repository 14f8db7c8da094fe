// The groups that have a Burnside count, and what a count needs to know of each.
#pragma once

#include <string_view>

#include "core/control.hpp"
#include "count/cycle_index.hpp"
#include "deck/deck.hpp"

namespace isodeck::count {

struct CountedGroup {
  std::string_view name;  // of its actions
  // Whether it permutes each attribute's values freely, as the method of partitions needs.
  bool permutes_values;
  // A deck with the same classes of up to n cards, and no larger; it may have no attributes.
  Deck (*reduced_deck)(Deck deck, int64_t n);
  // The cycle indices for 0, 1, ... attributes, with the cycles of at most `longest` cards.
  std::vector<CycleIndex> (*indices)(int values, int attributes, uint64_t longest,
                                     Control& control);
  // For the estimate of time: roughly how many cycle types those have, and the seconds of any work
  // that each size takes for each attribute besides.
  double (*cycle_types)(Deck deck, int64_t longest);
  double seconds_per_size;
};

// Null if the group has no count.
const CountedGroup* find_counted_group(std::string_view name);

}  // namespace isodeck::count
