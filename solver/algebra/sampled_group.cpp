#include "algebra/sampled_group.hpp"

#include <algorithm>

#include "algebra/schreier_tree.hpp"
#include "core/random.hpp"

namespace isodeck {
namespace {

// A few random elements more than are needed generate a group almost surely.
constexpr size_t kSpareGenerators = 6;
constexpr int kMixingRounds = 5;

// Product replacement (Celler et al., 1995): the list goes on generating the same group.
void mix(std::vector<Permutation>& elements, Random& random) {
  for (int round = 0; round < kMixingRounds; ++round) {
    for (size_t i = 0; i < elements.size(); ++i) {
      const size_t other = (i + 1 + random.below(elements.size() - 1)) % elements.size();
      follow_with(elements[i], elements[other]);
    }
  }
}

}  // namespace

SampledGroup::SampledGroup(std::vector<Permutation> generators, uint64_t seed)
    : generators_(std::move(generators)), seed_(seed) {
  std::erase_if(generators_, is_identity);
  if (trivial()) return;
  generators_.resize(generators_.size() + kSpareGenerators,
                     identity_permutation(generators_[0].size()));
  Random random(seed_);
  mix(generators_, random);
  mix(generators_, random);
}

void SampledGroup::keep_one_per_orbit(std::vector<int>& points, Effort& effort) const {
  if (trivial()) return;
  effort.spend(points.size() * generators_.size());
  std::vector<int> labels(generators_[0].size(), -1);
  std::vector<int> orbit;
  for (const int point : points) {
    if (labels[point] < 0) label_orbit(point, generators_, labels, orbit);
  }
  std::erase_if(points, [&](int point) { return labels[point] != point; });
}

SampledGroup SampledGroup::fixing(int point, Effort& effort) const {
  if (trivial()) return {};
  effort.spend(generators_.size() * (generators_[0].size() + 20) * 3 * kMixingRounds);
  const SchreierTree tree(generators_, static_cast<int>(generators_[0].size()), point);
  Random random(seed_, point + 1);
  SampledGroup stabiliser = *this;
  stabiliser.seed_ = random.next();
  mix(stabiliser.generators_, random);
  for (Permutation& element : stabiliser.generators_) tree.send_to_root(element[point], element);
  if (std::all_of(stabiliser.generators_.begin(), stabiliser.generators_.end(), is_identity)) {
    return {};
  }
  return stabiliser;
}

const Permutation& SampledGroup::draw() {
  Random random(++seed_);
  const size_t chosen = seed_ % generators_.size();
  if (chosen == 0) mix(generators_, random);
  return generators_[chosen];
}

}  // namespace isodeck
