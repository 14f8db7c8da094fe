// Reads an OEIS b-file: lines `index value`, among comments and blank lines.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace isodeck {

struct BfileTerm {
  int64_t index = 0;
  std::string value;  // in decimal, with no plus sign or leading zero
  size_t line = 0;
};

// The terms by increasing index. Throws InputError for a malformed line, an index that does not
// increase, or more than `most_terms` terms.
std::vector<BfileTerm> read_bfile(const std::string& path, size_t most_terms);

}  // namespace isodeck
