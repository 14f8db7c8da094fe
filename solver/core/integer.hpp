// Exact integers.
#pragma once

#include <gmpxx.h>

#include <cstdint>

namespace isodeck {

// One value of an attribute, or one element of a field.
using Digit = uint16_t;

inline mpz_class factorial(uint64_t n) {
  mpz_class result;
  mpz_fac_ui(result.get_mpz_t(), n);
  return result;
}

inline mpz_class power(const mpz_class& base, uint64_t exponent) {
  mpz_class result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

// Zero unless 0 <= k <= n.
inline mpz_class binomial(const mpz_class& n, int64_t k) {
  mpz_class result;
  if (k >= 0 && n >= k) mpz_bin_ui(result.get_mpz_t(), n.get_mpz_t(), k);
  return result;
}

}  // namespace isodeck
