// A hand that lacks few cards is least when the sorted list of its holes is greatest. Choose the
// digits of the map one at a time, the most significant first. Holes that agree so far can at best
// take the last places of their block, and that bound prunes the choices.
#pragma once

#include "algebra/linear.hpp"

namespace isodeck {

// A way to compute one digit of the image. Under the wreath group, `direction` marks one attribute
// and `rest` permutes its values; under the affine group they are a row of A and an entry of b.
// The directions of a map's digits are linearly independent.
struct DigitChoice {
  Vector direction;
  Vector rest;
  Vector on_holes;
};

bool holes_are_searchable(double choices, const Matrix& holes);
// The digits, each below `base`, of a map onto the least image. Directions are vectors over
// F_prime.
std::vector<DigitChoice> best_digits(std::vector<DigitChoice> choices, int base, int prime,
                                     Effort effort);

}  // namespace isodeck
