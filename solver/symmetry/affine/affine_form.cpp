// The least image of a list of cards needs no search: send the first independent cards to the
// standard frame. What is left free is the image of each direction outside their span.
#include "symmetry/affine/affine_action.hpp"

namespace isodeck {
namespace {

// Chooses the image of each point of the standard frame in turn, outside the span of those before.
bool extend_frame_fixer(Deck deck, const AffineMap& so_far, size_t frame_size,
                        const std::function<bool(const Map&)>& visit) {
  const size_t dimension = so_far.dimension();
  if (frame_size > dimension) return visit(Map(deck, so_far));
  AffineMap step = AffineMap::identity(so_far.prime, dimension);
  if (frame_size == 0) {
    do {
      if (!extend_frame_fixer(deck, step, 1, visit)) return false;
    } while (next_digits(step.shift, so_far.prime));
    return true;
  }
  const size_t slot = dimension - frame_size;
  Vector image(dimension);
  image[slot] = 1;  // the least point outside the span; all later ones are outside too
  do {
    size_t pivot = slot;
    while (image[pivot] == 0) --pivot;
    step.matrix = Matrix::identity(dimension);
    step.matrix.swap_rows(pivot, slot);
    for (size_t i = 0; i < dimension; ++i) step.matrix[i][slot] = image[i];
    if (!extend_frame_fixer(deck, compose(so_far, step), frame_size + 1, visit)) return false;
  } while (next_digits(image, so_far.prime));
  return true;
}

}  // namespace

AffineForm::AffineForm(Deck deck, const Hand& cards, const std::vector<int>& order) {
  const AffineSpace space(deck);
  Matrix points(order.size(), space.dimension);
  for (size_t i = 0; i < order.size(); ++i) space.to_point(cards[order[i]], points[i]);
  AffineFrame frame = affine_frame(space.prime, points);
  frame_size_ = frame.basis.size();
  map = Map(deck, std::move(frame.to_standard));
}

mpz_class AffineForm::fixer_order() const {
  return frame_fixer_order(map.affine().prime, map.affine().dimension(), frame_size_);
}

bool AffineForm::for_each_fixer(const std::function<bool(const Map&)>& visit) const {
  return extend_frame_fixer(map.deck(), map.identity().affine(), frame_size_, visit);
}

mpz_class frame_fixer_order(int prime, size_t dimension, size_t frame_size) {
  const mpz_class points = power(prime, dimension);
  mpz_class order = 1;
  mpz_class spanned = 0;
  for (size_t size = 0; size <= dimension; ++size) {
    if (size >= frame_size) order *= points - spanned;
    spanned = size == 0 ? mpz_class(1) : spanned * prime;
  }
  return order;
}

std::vector<AffineMap> frame_fixer_generators(int prime, size_t dimension, size_t frame_size) {
  // The first `outer` coordinates are zero on the frame's span.
  const size_t outer = frame_size == 0 ? dimension : dimension + 1 - frame_size;
  std::vector<AffineMap> generators;
  if (outer == 0) return generators;
  const auto add = [&]() -> AffineMap& {
    return generators.emplace_back(AffineMap::identity(prime, dimension));
  };
  if (frame_size == 0) add().shift[0] = 1;
  // A scaling, a shear and a cycle generate the general linear group on the outer coordinates.
  if (prime > 2) add().matrix[0][0] = PrimeField(prime).primitive_root();
  if (outer > 1) {
    add().matrix[1][0] = 1;
    Matrix& cycle = add().matrix;
    for (size_t i = 1; i < outer; ++i) cycle.swap_rows(0, i);
  }
  for (size_t i = outer; i < dimension; ++i) add().matrix[i][0] = 1;
  return generators;
}

}  // namespace isodeck
