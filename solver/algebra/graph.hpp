// Automorphisms and canonical labellings of coloured graphs, by nauty.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "algebra/permutation.hpp"
#include "core/effort.hpp"

namespace isodeck {

// Undirected, with no loops and no repeated edges. Automorphisms keep each vertex's colour.
struct ColouredGraph {
  std::vector<int64_t> colours;
  std::vector<std::pair<int, int>> edges;

  int add_vertex(int64_t colour) {
    colours.push_back(colour);
    return static_cast<int>(colours.size()) - 1;
  }
  void add_edge(int from, int to) { edges.emplace_back(from, to); }
};

struct GraphSymmetry {
  mpz_class order = 1;
  std::vector<Permutation> generators;
  std::vector<int> orbits;  // for each vertex, the least one in its orbit
  // On request: the vertices by ascending colour, in an order that isomorphic graphs share.
  // It depends on nauty's version, so it is for comparing and never for storing.
  std::vector<int> canonical_order;
};

enum class Labelling : uint8_t { kNone, kCanonical };

// Thread-safe.
GraphSymmetry graph_symmetry(const ColouredGraph& graph, Labelling labelling = Labelling::kNone,
                             Effort effort = {});

}  // namespace isodeck
