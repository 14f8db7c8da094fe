// Computes the terms of an OEIS entry by running its command.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command/command.hpp"
#include "subjects/oeis/entries.hpp"

namespace isodeck {

// The most characters that the OEIS allows in a line of a b-file, with its index.
inline constexpr size_t kLongestBfileLine = 1000;

struct OeisTerms {
  enum class End { kAsAsked, kDigitLimit, kStopped };

  std::vector<std::string> values;  // from the entry's offset
  End end = End::kAsAsked;
  std::vector<std::string> checks;
};

// Reads A034216, and also a34216 or 34216. Throws InputError if it is not in the table.
const OeisEntry& find_oeis_entry(const std::string& number);

// Without a number of terms: the entry's default, cut before the first that is too long.
OeisTerms compute_oeis_terms(CommandList commands, const OeisEntry& entry,
                             std::optional<int64_t> asked, Control& control);

}  // namespace isodeck
