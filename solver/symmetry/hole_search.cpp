// A hand that lacks few cards is least when the sorted list of its holes is greatest. Choose the
// digits of the map one at a time, the most significant first. Holes that agree so far can at best
// take the last places of their block, and that bound prunes the choices.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "symmetry/image_searches.hpp"

namespace isodeck {
namespace {

// Choices for a digit, times holes: what one level of the search holds in memory.
constexpr double kMostHoleDigits = 2e6;

// A way to compute one digit of the image. Under the wreath group, `direction` marks one attribute
// and `rest` permutes its values; under the affine group they are a row of A and an entry of b.
// The directions of a map's digits are linearly independent.
struct DigitChoice {
  Vector direction;
  Vector rest;
  Vector on_holes;
};

std::vector<DigitChoice> wreath_digit_choices(Deck deck, const Matrix& holes) {
  std::vector<DigitChoice> choices;
  Vector values(deck.values);
  std::iota(values.begin(), values.end(), 0);
  for (int a = 0; a < deck.attributes; ++a) {
    do {
      DigitChoice& choice = choices.emplace_back(DigitChoice{Vector(deck.attributes), values});
      choice.direction[a] = 1;
      for (size_t i = 0; i < holes.rows(); ++i) choice.on_holes.push_back(values[holes[i][a]]);
    } while (std::next_permutation(values.begin(), values.end()));
  }
  return choices;
}

std::vector<DigitChoice> affine_digit_choices(const AffineSpace& space, const Matrix& holes) {
  const PrimeField field(space.prime);
  Matrix points(holes.rows(), space.dimension);
  for (size_t i = 0; i < holes.rows(); ++i) space.to_point(holes[i], points[i]);
  std::vector<DigitChoice> choices;
  for (Vector row(space.dimension); next_digits(row, space.prime);) {
    for (int shift = 0; shift < space.prime; ++shift) {
      DigitChoice& choice = choices.emplace_back(DigitChoice{row, {static_cast<Digit>(shift)}});
      for (size_t i = 0; i < points.rows(); ++i) {
        choice.on_holes.push_back(field.reduce(field.dot(row, points[i]) + shift));
      }
    }
  }
  return choices;
}

class HoleSearch {
 public:
  HoleSearch(std::vector<DigitChoice> choices, int base, Effort effort)
      : choices_(std::move(choices)), base_(base), effort_(effort) {}

  std::vector<const DigitChoice*> best_digits(int prime, size_t digits, size_t holes) {
    const size_t places = power(base_, digits).get_ui();
    explore(Echelon(prime, digits), Places(holes), places);
    return best_path_;
  }

 private:
  using Places = std::vector<size_t>;

  // `starts` holds the first place of each hole's block, which has `block` places.
  void explore(const Echelon& taken, const Places& starts, size_t block) {
    block /= base_;
    // Choices that agree on every hole lead to the same images, so one of them is enough.
    std::map<std::pair<Places, Vector>, const DigitChoice*, std::greater<>> promising;
    for (const DigitChoice& choice : choices_) {
      effort_.spend(100 + (30 * starts.size()));
      if (taken.spans(choice.direction)) continue;
      Places bound = best_case(refined(starts, choice, block), block);
      if (bound > best_) promising.try_emplace({std::move(bound), choice.on_holes}, &choice);
    }
    for (const auto& [key, choice] : promising) {
      if (key.first <= best_) return;
      path_.push_back(choice);
      if (block == 1) {
        best_ = key.first;
        best_path_ = path_;
      } else {
        Echelon now_taken = taken;
        now_taken.add(choice->direction);
        explore(now_taken, refined(starts, *choice, block), block);
      }
      path_.pop_back();
    }
  }

  static Places refined(Places starts, const DigitChoice& choice, size_t block) {
    for (size_t i = 0; i < starts.size(); ++i) starts[i] += choice.on_holes[i] * block;
    return starts;
  }

  static Places best_case(Places places, size_t block) {
    std::sort(places.begin(), places.end());
    size_t after = SIZE_MAX;
    for (size_t i = places.size(); i-- > 0;) {
      after = places[i] = std::min(places[i] + block, after) - 1;
    }
    return places;
  }

  std::vector<DigitChoice> choices_;
  size_t base_;
  Effort effort_;
  std::vector<const DigitChoice*> path_;
  std::vector<const DigitChoice*> best_path_;
  Places best_;
};

std::optional<Map> dense_wreath_image(Deck deck, const Matrix& holes, Effort effort) {
  const double choices = std::tgamma(deck.values + 1.0) * deck.attributes;
  if (choices * static_cast<double>(holes.rows() + 20) > kMostHoleDigits) return std::nullopt;
  HoleSearch search(wreath_digit_choices(deck, holes), deck.values, effort);
  WreathMap map{{}, Matrix(0, deck.values)};
  for (const DigitChoice* digit : search.best_digits(2, deck.attributes, holes.rows())) {
    const Vector& marks = digit->direction;
    map.source.push_back(std::find(marks.begin(), marks.end(), 1) - marks.begin());
    map.values.append(digit->rest);
  }
  return Map(deck, std::move(map));
}

std::optional<Map> dense_affine_image(Deck deck, const Matrix& holes, Effort effort) {
  const AffineSpace space(deck);
  const double choices = std::pow(space.prime, space.dimension + 1);
  if (choices * static_cast<double>(holes.rows() + 20) > kMostHoleDigits) return std::nullopt;
  HoleSearch search(affine_digit_choices(space, holes), space.prime, effort);
  AffineMap map{space.prime, Matrix(0, space.dimension)};
  for (const DigitChoice* digit : search.best_digits(space.prime, space.dimension, holes.rows())) {
    map.matrix.append(digit->direction);
    map.shift.push_back(digit->rest[0]);
  }
  return Map(deck, std::move(map));
}

}  // namespace

std::optional<Map> search_dense_image(Deck deck, Group group, const Matrix& holes, Effort effort) {
  if (holes.rows() == 0) return Map::identity(deck, group);
  return group == Group::kWreath ? dense_wreath_image(deck, holes, effort)
                                 : dense_affine_image(deck, holes, effort);
}

}  // namespace isodeck
