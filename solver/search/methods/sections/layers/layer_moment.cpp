#include "search/methods/sections/layers/layer_moment.hpp"

#include <cmath>

namespace isodeck::search {
namespace {

int64_t pairs_among(int64_t cards) { return cards * (cards - 1) / 2; }
int64_t triples_among(int64_t cards) { return cards * (cards - 1) * (cards - 2) / 6; }

int64_t value_of(const SectionShape& shape, int factor) {
  int64_t value = 0;
  for (const int layer : shape)
    value += LayerMoment::kSteps * triples_among(layer) - factor * pairs_among(layer);
  return value;
}

std::vector<SectionShape> all_shapes(int n, int most) {
  std::vector<SectionShape> all;
  for (int a = std::min(n, most); 3 * a >= n && a >= 0; --a) {
    for (int b = std::min(a, n - a), c = n - a - b; b >= c; --b, ++c) all.push_back({a, c, b});
  }
  return all;
}

}  // namespace

int64_t LayerMoment::directions(int lost) const {
  int64_t count = 0;
  for (int i = lost; i < attributes; ++i) count = 3 * count + 1;
  return count;
}

int64_t LayerMoment::total(int64_t sets) const {
  return kSteps * ((triples_among(n) - sets) * directions(2) + sets * directions(1)) -
         factor * pairs_among(n) * directions(1);
}

bool LayerMoment::qualifies(const SectionShape& shape, int64_t sets) const {
  return sense * (value_of(shape, factor) * directions(0) - total(sets)) >= 0;
}

std::vector<SectionShape> LayerMoment::shapes(int64_t sets, int most) const {
  std::vector<SectionShape> all = all_shapes(n, most);
  std::erase_if(all, [&](const SectionShape& shape) { return !qualifies(shape, sets); });
  return all;
}

void LayerMoment::choose_factor(int64_t sets, int most,
                                const std::function<double(const SectionShape&)>& work) {
  // A shape's value falls by its pairs with each step of the factor.
  struct Weighed {
    int64_t first_value;
    int64_t pairs;
    double work;
  };
  std::vector<Weighed> weighed;
  for (const SectionShape& shape : all_shapes(n, most))
    weighed.push_back({value_of(shape, 0), value_of(shape, 0) - value_of(shape, 1), work(shape)});
  const int64_t all_directions = directions(0);
  std::pair least{HUGE_VAL, 0};
  for (factor = 0; factor <= kSteps * n; ++factor) {
    const int64_t sum = total(sets);
    double all = 0;
    for (const Weighed& shape : weighed) {
      if (sense * ((shape.first_value - factor * shape.pairs) * all_directions - sum) >= 0)
        all += shape.work;
    }
    least = std::min(least, {all, factor});
  }
  factor = least.second;
}

}  // namespace isodeck::search
