#include <gmpxx.h>

#include "harness.hpp"
#include "subjects/oeis/bfile_reader.hpp"

void isodeck::fuzz::try_input(const std::string& input) {
  if_accepted([&] { return read_bfile(as_file(input), 100); },
              [](const std::vector<BfileTerm>& terms) {
                for (size_t i = 0; i < terms.size(); ++i) {
                  require(mpz_class(terms[i].value, 10).get_str() == terms[i].value,
                          "a value is in its plainest form");
                  require(i == 0 || terms[i - 1].index < terms[i].index, "the indices increase");
                }
              });
}
