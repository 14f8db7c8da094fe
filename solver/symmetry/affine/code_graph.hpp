// A graph whose automorphisms are the affine symmetries of a set of points.
#pragma once

#include <cstdint>

#include "algebra/graph.hpp"
#include "algebra/linear.hpp"
#include "core/effort.hpp"

namespace isodeck {

// `coordinates` are those of the points in `frame`. Vertex i is point i, and has the least colour.
ColouredGraph code_graph(int prime, const AffineFrame& frame, const Matrix& coordinates,
                         Effort& effort);

// Roughly the steps that code_graph takes.
double code_graph_cost(int prime, const Matrix& coordinates);

}  // namespace isodeck
