// The orbit algorithm: apply every generator to every point found, until nothing is new. In a
// finite group each inverse is a power, so the generators alone reach the whole orbit.
#pragma once

#include <utility>
#include <vector>

namespace isodeck {

// Grows `orbit`, which holds its start. `apply(generator, point)` gives an image, and
// `claim(image)` says whether that is met for the first time.
template <class Point, class Generators, class Apply, class Claim>
void extend_orbit(std::vector<Point>& orbit, const Generators& generators, Apply apply,
                  Claim claim) {
  for (size_t next = 0; next < orbit.size(); ++next) {
    for (const auto& generator : generators) {
      Point image = apply(generator, orbit[next]);
      if (claim(image)) orbit.push_back(std::move(image));
    }
  }
}

// Labels each point in the orbit of `start` with it. The generators are rows of images, a point
// that has no label has -1, and `orbit` gets the points.
template <class Generators>
void label_orbit(int start, const Generators& generators, std::vector<int>& labels,
                 std::vector<int>& orbit) {
  orbit.assign(1, labels[start] = start);
  extend_orbit(
      orbit, generators, [](const auto& images, int point) -> int { return images[point]; },
      [&](int image) { return std::exchange(labels[image], start) < 0; });
}

// For each point, the least one of its orbit.
template <class Generators>
std::vector<int> orbit_leaders(const Generators& generators, int points) {
  std::vector<int> leaders(points, -1);
  std::vector<int> orbit;
  for (int point = 0; point < points; ++point) {
    if (leaders[point] < 0) label_orbit(point, generators, leaders, orbit);
  }
  return leaders;
}

}  // namespace isodeck
