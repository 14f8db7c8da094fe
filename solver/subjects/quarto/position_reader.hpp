// Reads a position of Quarto as people write it: a list of cells, a drawn grid or a matrix.
#pragma once

#include <string>

#include "core/control.hpp"
#include "subjects/quarto/rules/position.hpp"

namespace isodeck {

// `argument` is a file, `-` for standard input, or the cells themselves.
quarto::Position read_quarto_position(const quarto::Game& game, const std::string& argument,
                                      const Control& control);

}  // namespace isodeck
