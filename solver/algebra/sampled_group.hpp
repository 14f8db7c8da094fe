// A group known only by random elements (Seress, Permutation Group Algorithms, 2003, section 4.3).
// Its stabilisers may fall short, which is harmless where they only prune. A least image takes one
// for each card that it places, and cannot wait for PermutationGroup to build a chain each time.
#pragma once

#include <cstdint>
#include <vector>

#include "algebra/permutation.hpp"
#include "core/effort.hpp"

namespace isodeck {

class SampledGroup {
 public:
  SampledGroup() = default;
  explicit SampledGroup(std::vector<Permutation> generators, uint64_t seed = 0);

  bool trivial() const { return generators_.empty(); }

  // Keeps the first point of each orbit.
  void keep_one_per_orbit(std::vector<int>& points, Effort& effort) const;

  // A subgroup of the point's stabiliser, and nearly always the whole of it.
  SampledGroup fixing(int point, Effort& effort) const;

  // A nearly uniform element of a group that is not trivial.
  const Permutation& draw();

 private:
  std::vector<Permutation> generators_;
  uint64_t seed_ = 0;
};

}  // namespace isodeck
