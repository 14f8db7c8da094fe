// The kernels of one instruction set, behind pointers, so that tests and benchmarks can loop over
// the sets.
#pragma once

#include "kernels/isa.hpp"
#include "kernels/scalar_kernels.hpp"

namespace isodeck::testing {

struct KernelTable {
  decltype(&ScalarKernels::add_rows) add_rows;
  decltype(&ScalarKernels::rank_children) rank_children;
  decltype(&ScalarKernels::add_corners) add_corners;
  decltype(&ScalarKernels::settle_ties) settle_ties;
  decltype(&ScalarKernels::find_orbits) find_orbits;
  decltype(&ScalarKernels::plane_terms) plane_terms;
  decltype(&ScalarKernels::sum_terms) sum_terms;
  decltype(&ScalarKernels::shared_planes) shared_planes;
  decltype(&ScalarKernels::rank_by_planes) rank_by_planes;
  decltype(&ScalarKernels::unite_rows) unite_rows;
  decltype(&ScalarKernels::count_sides) count_sides;
  decltype(&ScalarKernels::walsh_transform) walsh_transform;
  decltype(&ScalarKernels::select_sides) select_sides;
  decltype(&ScalarKernels::ternary_transform) ternary_transform;
  decltype(&ScalarKernels::sum_rows_through) sum_rows_through;
  decltype(&ScalarKernels::rank_by_leads) rank_by_leads;

  template <class K>
  static KernelTable of() {
    return {K::add_rows,       K::rank_children,     K::add_corners,      K::settle_ties,
            K::find_orbits,    K::plane_terms,       K::sum_terms,        K::shared_planes,
            K::rank_by_planes, K::unite_rows,        K::count_sides,      K::walsh_transform,
            K::select_sides,   K::ternary_transform, K::sum_rows_through, K::rank_by_leads};
  }
};

// The instruction set must be available.
KernelTable kernel_table(Isa isa);

}  // namespace isodeck::testing
