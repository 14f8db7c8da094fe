// Seeded inputs for every kernel.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/aligned_rows.hpp"
#include "support/kernel_table.hpp"

namespace isodeck::testing {

class KernelCase {
 public:
  // A small `spread` of weights makes ties common; a large one makes scores wrap.
  KernelCase(int cards, int hand_size, int spread, uint64_t seed);

  // By name. Each call overwrites its outputs, and reads none that another call has written.
  std::map<std::string, std::function<void()>> calls(const KernelTable& kernels);
  std::vector<int64_t> outputs() const;

 private:
  static constexpr int kPlanes = 120;
  static constexpr int kDirections = 39;
  static constexpr int kMaps = 5;
  static constexpr size_t kPointWords = 3 * kUnitedWords;

  Siblings siblings();
  void fill_wreath(int spread, uint64_t seed);
  void add_corners(const KernelTable& kernels);
  void fill_affine(int spread, uint64_t seed);

  int cards_;
  int blocks_;
  int words_;
  std::vector<int> hand_;
  std::vector<int> last_cards_;
  AlignedRows<Lane> weights_;
  AlignedRows<Lane> scores_;
  AlignedRows<Lane> columns_;
  AlignedRows<Lane> images_;
  AlignedRows<Lane> members_;
  AlignedRows<Lane> terms_;
  std::vector<Lane> counts_;
  std::vector<Lane> values_;
  std::vector<uint16_t> planes_of_;
  std::vector<Word> point_masks_;
  std::vector<Word> united_ = std::vector<Word>(kPointWords);
  std::vector<Word> candidates_;
  std::vector<Word> ranked_;

  std::vector<Word> masks_;
  AlignedRows<Lane> lanes_;
  std::vector<Lane> corner_scores_;
};

// Tries many cases. Returns which kernel first differs from its scalar twin, or an empty string.
std::string first_disagreement(const KernelTable& kernels);

}  // namespace isodeck::testing
