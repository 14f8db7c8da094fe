#include "io/svg/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace isodeck {

// From the last attribute, each sets its blocks side by side or one above the other, whichever is
// squarer. Only if neither is nearly square does it wrap them into rows.
std::vector<Box> lattice_cells(const DenseDeck& dense, const Box& first, double gap) {
  constexpr double kMostAspect = 3.5;
  const Deck deck = dense.deck();
  const bool has_blocks = deck.has_every_string();
  const int levels = has_blocks ? deck.attributes : 1;
  std::vector<Box> cells{first};
  double width = first.width;
  double height = first.height;
  for (int level = 0; level < levels; ++level) {
    const int blocks = has_blocks ? deck.values_of(levels - 1 - level) : dense.size();
    const int pairs = level / 2;
    const double space = gap * (1 + pairs * (pairs + 3) / 2.0);
    const double across = width + space;
    const double down = height + space;
    int columns = across <= down ? blocks : 1;
    const double aspect = columns == 1 ? down * blocks / across : across * blocks / down;
    if (level + 1 == levels && aspect > kMostAspect)
      columns = std::clamp<int>(std::ceil(std::sqrt(blocks * down / across)), 1, blocks);
    const size_t known = cells.size();
    for (int block = 1; block < blocks; ++block) {
      const int row = block / columns;
      for (size_t i = 0; i < known; ++i)
        cells.push_back({cells[i].x + across * (block % columns), cells[i].y + down * row,
                         first.width, first.height});
    }
    const int rows = (blocks + columns - 1) / columns;
    width = across * columns - space;
    height = down * rows - space;
  }
  return cells;
}

}  // namespace isodeck
