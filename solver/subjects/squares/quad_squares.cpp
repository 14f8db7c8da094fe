#include "subjects/squares/quad_squares.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/error.hpp"

namespace isodeck::squares {
namespace {

constexpr int kQuadCells = 16;

bool must_hold_quad(QuadKind kind, unsigned cells) {
  if (std::popcount(cells) != 4) return false;
  if (kind == QuadKind::kStrong) {
    // A cell's number is its row and its column side by side.
    int sum = 0;
    for (int cell = 0; cell < kQuadCells; ++cell) sum ^= (cells >> cell & 1) * cell;
    return sum == 0;
  }
  const int first = std::countr_zero(cells);
  const bool is_row = first % 4 == 0 && cells >> first == 0xf;
  const bool is_column = cells >> first == 0x1111;
  const bool is_diagonal = cells == 0x8421 || cells == 0x1248;
  return is_row || is_column || (kind == QuadKind::kMagic && is_diagonal);
}

class QuadGrid {
 public:
  explicit QuadGrid(QuadKind kind) {
    for (unsigned cells = 0; cells < 1U << kQuadCells; ++cells) {
      if (!must_hold_quad(kind, cells)) continue;
      const unsigned last = std::bit_floor(cells);
      earlier_cells_[std::countr_zero(last)].push_back(cells ^ last);
    }
  }

  // Fills the cells from `cell` on. `choices(rank)` is how many cards to try in a free cell.
  template <class Choices, class Visit>
  void fill(int cell, int rank, const Choices& choices, const Visit& visit) {
    if (cell == kQuadCells) return visit(rank);
    const std::vector<unsigned>& quads = earlier_cells_[cell];
    const int first = quads.empty() ? 0 : sum(quads[0]);
    const int end = quads.empty() ? choices(rank) : first + 1;
    const auto agrees = [&](unsigned cells) { return sum(cells) == first; };
    if (!std::all_of(quads.begin(), quads.end(), agrees)) return;
    for (int card = first; card < end; ++card) {
      if (used_[card] != 0) continue;
      cards_[cell] = card;
      used_[card] = 1;
      fill(cell + 1, rank + (card >> rank != 0), choices, visit);
      used_[card] = 0;
    }
  }

  template <class Choices, class Visit>
  void fill_from_zero(const Choices& choices, const Visit& visit) {
    used_[0] = 1;
    fill(1, 0, choices, visit);
  }

 private:
  int sum(unsigned cells) const {
    int total = 0;
    for (; cells != 0; cells &= cells - 1) total ^= cards_[std::countr_zero(cells)];
    return total;
  }

  // For each cell, the other three cells of each quad that it is the last of.
  std::array<std::vector<unsigned>, kQuadCells> earlier_cells_;
  std::array<int, kQuadCells> cards_{};
  std::vector<uint8_t> used_ = std::vector<uint8_t>(1 << kQuadCells);
};

}  // namespace

int deck_bits(Deck deck) {
  const auto values = static_cast<unsigned>(deck.values);
  if (!std::has_single_bit(values)) {
    throw InputError("quad squares need K to be a power of two, not the deck {}", deck.name());
  }
  return std::countr_zero(values) * deck.attributes;
}

QuadClasses find_quad_classes(QuadKind kind) {
  QuadClasses classes(kQuadCells);
  QuadGrid(kind).fill_from_zero([](int rank) { return (1 << rank) + 1; },
                                [&](int rank) { ++classes[rank]; });
  return classes;
}

mpz_class count_quad_squares(const QuadClasses& classes, int bits) {
  const mpz_class cards = power(2, bits);
  mpz_class squares;
  mpz_class class_size = cards;
  for (size_t rank = 0; rank < classes.size(); ++rank) {
    squares += class_size * classes[rank];
    class_size *= cards - power(2, rank);
  }
  return squares;
}

mpz_class count_quad_squares_plainly(QuadKind kind) {
  constexpr int kCards = 16;
  uint64_t squares = 0;
  QuadGrid(kind).fill_from_zero([](int) { return kCards; }, [&](int) { ++squares; });
  return mpz_class(squares) * kCards;
}

}  // namespace isodeck::squares
