#include "algebra/permutation.hpp"

#include <algorithm>
#include <numeric>

namespace isodeck {

Permutation identity_permutation(size_t degree) {
  Permutation identity(degree);
  std::iota(identity.begin(), identity.end(), 0);
  return identity;
}

void follow_with(Permutation& first, const Permutation& second) {
  for (int& image : first) image = second[image];
}

bool is_identity(const Permutation& permutation) {
  return std::is_sorted(permutation.begin(), permutation.end());
}

std::string cycle_notation(const Permutation& permutation) {
  std::string text;
  std::vector<bool> seen(permutation.size());
  for (int start = 0; start < static_cast<int>(permutation.size()); ++start) {
    if (seen[start] || permutation[start] == start) continue;
    for (int point = start; !seen[point]; point = permutation[point]) {
      seen[point] = true;
      text += point == start ? '(' : ',';
      text += std::to_string(point + 1);
    }
    text += ')';
  }
  return text.empty() ? "()" : text;
}

Permutation inverse(const Permutation& permutation) {
  Permutation result(permutation.size());
  for (int point = 0; point < std::ssize(permutation); ++point) result[permutation[point]] = point;
  return result;
}

}  // namespace isodeck
