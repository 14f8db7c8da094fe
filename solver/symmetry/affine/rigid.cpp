// Colour refinement by quadratic forms. Write each point as x = (1, point). If the colours are
// invariant then so is Q = sum of w(colour of x) x x', for any weights w, and so is the number y'Qy
// where Qy = x, or the fact that there is no such y. That gives finer colours. With equal weights
// it is the diagonal of the projection used by Bardet, Otmani and Saeed-Taha (Permutation code
// equivalence is not harder than graph isomorphism when hulls are trivial, 2019).
#include "symmetry/affine/rigid.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace isodeck {
namespace {

// So many rounds without a new colour are taken to mean that none will come.
constexpr int kIdleRounds = 24;

uint64_t blend(uint64_t colour, uint64_t news) { return mix_bits(mix_bits(colour + 1) + news); }

void refine_by_form(const PrimeField& field, const Matrix& vectors, uint64_t round,
                    std::vector<uint64_t>& colours, const Effort& effort) {
  const size_t size = vectors.columns();
  Matrix form(size, size);
  for (size_t i = 0; i < vectors.rows(); ++i) {
    effort.throw_if_stopped();
    const auto weight = static_cast<Digit>(blend(colours[i], round) % field.prime());
    for (size_t j = 0; j < size; ++j) {
      field.add_multiple(form[j], field.multiply(weight, vectors[i][j]), vectors[i]);
    }
  }
  Echelon echelon(field.prime(), size);
  std::vector<size_t> pivots;
  for (size_t j = 0; j < size; ++j) {
    if (echelon.add(form[j])) pivots.push_back(j);
  }
  for (size_t i = 0; i < vectors.rows(); ++i) {
    effort.throw_if_stopped();
    uint64_t value = 0;
    bool solvable = true;
    for (size_t j = 0; j < size && solvable; ++j) {
      const Digit y = field.dot(echelon.transform()[size - 1 - j], vectors[i]);
      if (j < pivots.size()) value += uint64_t{y} * vectors[i][pivots[j]];
      solvable = j < pivots.size() || y == 0;
    }
    colours[i] = blend(colours[i], solvable ? 1 + (value % field.prime()) : 0);
  }
}

}  // namespace

std::optional<std::vector<int>> invariant_frame(int prime, const Matrix& points, Effort& effort) {
  const size_t count = points.rows();
  const size_t size = points.columns() + 1;
  const Matrix vectors = homogeneous(points);
  std::vector<uint64_t> colours(count);
  std::vector<std::pair<uint64_t, int>> sorted(count);
  size_t most_kinds = 1;
  for (int round = 0, idle = 0; idle < kIdleRounds; ++round, ++idle) {
    effort.spend(count * size * size / 2);
    refine_by_form(PrimeField(prime), vectors, static_cast<uint64_t>(round), colours, effort);
    for (size_t i = 0; i < count; ++i) sorted[i] = {colours[i], static_cast<int>(i)};
    std::sort(sorted.begin(), sorted.end());
    Echelon echelon(prime, size);
    std::vector<int> frame;
    size_t kinds = 0;
    for (size_t first = 0, end = 0; first < count; first = end, ++kinds) {
      while (end < count && sorted[end].first == sorted[first].first) ++end;
      const int point = sorted[first].second;
      if (end == first + 1 && echelon.add(vectors[point])) frame.push_back(point);
    }
    if (echelon.full()) return frame;
    if (kinds > most_kinds) idle = 0;
    most_kinds = std::max(most_kinds, kinds);
  }
  return std::nullopt;
}

}  // namespace isodeck
