// Permutation groups given by generators: orbits, and point stabilisers by the random Schreier
// method (Seress, Permutation Group Algorithms, 2003, sections 4.1 and 4.3).
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "algebra/permutation.hpp"
#include "core/effort.hpp"

namespace isodeck {

class PermutationGroup {
 public:
  PermutationGroup() = default;
  explicit PermutationGroup(std::vector<Permutation> generators, uint64_t seed = 0);

  bool trivial() const { return generators_.empty(); }

  // Keeps the first point of each orbit.
  void keep_one_per_orbit(std::vector<int>& points, Effort& effort) const;

  // A subgroup of the point's stabiliser, and nearly always the whole of it.
  PermutationGroup fixing(int point, Effort& effort) const;

  // Visits each element once, until `visit` returns false. The group's `order` certifies that no
  // element is missed.
  void for_each_element(int degree, const mpz_class& order, Effort& effort,
                        const std::function<bool(const Permutation&)>& visit) const;

 private:
  class SchreierTree;

  std::vector<Permutation> generators_;
  uint64_t seed_ = 0;
};

}  // namespace isodeck
