// A quick proof that a large set of points has no affine symmetry.
#pragma once

#include <optional>
#include <vector>

#include "algebra/linear.hpp"
#include "core/effort.hpp"

namespace isodeck {

// For points that span their space: an affine frame among them that every symmetry must fix, and
// that isomorphic sets share. Nothing if none is found, which proves nothing.
std::optional<std::vector<int>> invariant_frame(int prime, const Matrix& points, Effort& effort);

}  // namespace isodeck
