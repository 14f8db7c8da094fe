#include "algebra/linear.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace isodeck {

Digit PrimeField::power(Digit x, uint32_t exponent) const {
  Digit result = 1;
  for (; exponent != 0; exponent /= 2, x = multiply(x, x)) {
    if (exponent % 2 == 1) result = multiply(result, x);
  }
  return result;
}

Digit PrimeField::inverse(Digit x) const { return prime_ <= 3 ? x : power(x, prime_ - 2); }

Digit PrimeField::primitive_root() const {
  const uint32_t order = prime_ - 1;
  const auto generates = [&](Digit x) {
    for (uint32_t d = 2; d * d <= order; ++d) {
      if (order % d == 0 && (power(x, d) == 1 || power(x, order / d) == 1)) return false;
    }
    return true;
  };
  Digit root = prime_ == 2 ? 1 : 2;
  while (!generates(root)) ++root;
  return root;
}

Digit PrimeField::dot(std::span<const Digit> x, std::span<const Digit> y) const {
  uint64_t sum = 0;
  for (size_t i = 0; i < x.size(); ++i) sum += uint64_t{x[i]} * y[i];
  return sum <= UINT32_MAX ? reduce(static_cast<uint32_t>(sum)) : static_cast<Digit>(sum % prime_);
}

void PrimeField::scale(std::span<Digit> x, Digit factor) const {
  if (factor == 1) return;
  for (Digit& digit : x) digit = multiply(digit, factor);
}

Matrix Matrix::identity(size_t size) {
  Matrix matrix(size, size);
  for (size_t i = 0; i < size; ++i) matrix[i][i] = 1;
  return matrix;
}

void Matrix::append(std::span<const Digit> row) {
  digits_.insert(digits_.end(), row.begin(), row.end());
  ++rows_;
}

void Matrix::swap_rows(size_t first, size_t second) {
  if (first == second) return;
  const std::span<Digit> row = (*this)[first];
  std::swap_ranges(row.begin(), row.end(), (*this)[second].begin());
}

Matrix homogeneous(const Matrix& points) {
  Matrix vectors(points.rows(), points.columns() + 1);
  for (size_t i = 0; i < points.rows(); ++i) {
    vectors[i][0] = 1;
    std::copy(points[i].begin(), points[i].end(), vectors[i].begin() + 1);
  }
  return vectors;
}

AffineMap AffineMap::identity(int prime, size_t dimension) {
  return {prime, Matrix::identity(dimension), Vector(dimension)};
}

void AffineMap::apply(std::span<const Digit> point, std::span<Digit> image) const {
  const PrimeField field(prime);
  for (size_t i = 0; i < dimension(); ++i) {
    image[i] = field.reduce(uint32_t{field.dot(matrix[i], point)} + shift[i]);
  }
}

AffineMap compose(const AffineMap& outer, const AffineMap& inner) {
  const size_t size = outer.dimension();
  const PrimeField field(outer.prime);
  AffineMap product{outer.prime, Matrix(size, size), Vector(size)};
  for (size_t i = 0; i < size; ++i) {
    for (size_t j = 0; j < size; ++j) {
      field.add_multiple(product.matrix[i], outer.matrix[i][j], inner.matrix[j]);
    }
  }
  outer.apply(inner.shift, product.shift);
  return product;
}

namespace {

// The map with this matrix that sends `origin` to zero.
AffineMap centred_at(int prime, const Matrix& matrix, std::span<const Digit> origin) {
  const PrimeField field(prime);
  AffineMap map{prime, matrix, Vector(origin.size())};
  for (size_t i = 0; i < origin.size(); ++i) {
    map.shift[i] = field.negate(field.dot(matrix[i], origin));
  }
  return map;
}

}  // namespace

std::optional<AffineMap> try_inverse(const AffineMap& map) {
  const size_t size = map.dimension();
  Echelon echelon(map.prime, size);
  Vector column(size);
  for (size_t j = size; j-- > 0;) {
    for (size_t i = 0; i < size; ++i) column[i] = map.matrix[i][j];
    if (!echelon.add(column)) return std::nullopt;
  }
  return centred_at(map.prime, echelon.transform(), map.shift);
}

AffineMap inverse(const AffineMap& map) {
  std::optional<AffineMap> result = try_inverse(map);
  if (!result) throw CheckFailed("an affine map turned out to be singular");
  return std::move(*result);
}

bool Echelon::add(std::span<const Digit> vector) {
  if (full()) return false;
  const size_t size = image_.size();
  const size_t slot = size - 1 - rank_;
  size_t pivot = size;
  for (size_t i = 0; i <= slot; ++i) {
    image_[i] = field_.dot(transform_[i], vector);
    if (image_[i] != 0) pivot = i;
  }
  if (pivot == size) return false;
  for (size_t i = slot + 1; i < size; ++i) image_[i] = field_.dot(transform_[i], vector);
  transform_.swap_rows(pivot, slot);
  std::swap(image_[pivot], image_[slot]);
  field_.scale(transform_[slot], field_.inverse(image_[slot]));
  for (size_t i = 0; i < size; ++i) {
    if (i != slot) field_.add_multiple(transform_[i], field_.negate(image_[i]), transform_[slot]);
  }
  ++rank_;
  return true;
}

bool Echelon::spans(std::span<const Digit> vector) const {
  for (size_t i = 0; i + rank_ < image_.size(); ++i) {
    if (field_.dot(transform_[i], vector) != 0) return false;
  }
  return true;
}

AffineFrame affine_frame(int prime, const Matrix& points) {
  const size_t dimension = points.columns();
  if (points.rows() == 0) return {{}, AffineMap::identity(prime, dimension)};
  const PrimeField field(prime);
  Echelon echelon(prime, dimension);
  std::vector<int> basis{0};
  Vector direction(dimension);
  for (size_t i = 1; i < points.rows() && !echelon.full(); ++i) {
    for (size_t j = 0; j < dimension; ++j)
      direction[j] = field.subtract(points[i][j], points[0][j]);
    if (echelon.add(direction)) basis.push_back(static_cast<int>(i));
  }
  return {std::move(basis), centred_at(prime, echelon.transform(), points[0])};
}

Matrix frame_coordinates(const AffineFrame& frame, const Matrix& points, Effort effort) {
  Matrix coordinates(0, frame.rank());
  Vector image(points.columns());
  for (size_t i = 0; i < points.rows(); ++i) {
    effort.throw_if_stopped();
    frame.to_standard.apply(points[i], image);
    coordinates.append(std::span(image).last(frame.rank()));
  }
  return coordinates;
}

}  // namespace isodeck
