#include "support/kernel_case.hpp"

#include <numeric>

#include "core/random.hpp"
#include "support/transform_case.hpp"

namespace isodeck::testing {
namespace {

constexpr int kOutputLanes = 4096;

template <class Case, class... Inputs>
std::string first_difference(const KernelTable& kernels, Inputs... inputs) {
  Case tested(inputs...);
  Case twin(inputs...);
  auto twin_calls = twin.calls(KernelTable::of<ScalarKernels>());
  for (const auto& [name, call] : tested.calls(kernels)) {
    call();
    twin_calls[name]();
    if (tested.outputs() != twin.outputs()) return name;
  }
  return "";
}

}  // namespace

KernelCase::KernelCase(int cards, int hand_size, int spread, uint64_t seed)
    : cards_(cards),
      blocks_(blocks_for(cards)),
      words_(words_for(cards)),
      hand_(hand_size),
      weights_(cards, blocks_ * kBlockCards),
      scores_(Siblings::kMost, blocks_ * kBlockCards),
      columns_(cards, kColumnLanes),
      images_(kMaps, blocks_ * kBlockCards),
      members_(kPlanes, kGroupLanes),
      terms_(kPlanes, kGroupLanes),
      lanes_(1, kOutputLanes) {
  fill_wreath(spread, seed);
  fill_affine(spread, seed);
}

void KernelCase::fill_wreath(int spread, uint64_t seed) {
  Random random(seed);
  for (int a = 0; a < cards_; ++a) {
    for (int b = 0; b < a; ++b) {
      weights_[a][b] = weights_[b][a] = static_cast<Lane>(kWeightLimit - 1 - random.below(spread));
    }
  }
  std::vector<int> order(cards_);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  const int shared = static_cast<int>(hand_.size()) - 1;
  std::copy_n(order.begin(), shared, hand_.begin());
  last_cards_.assign(order.begin() + shared,
                     order.begin() + std::min(cards_, shared + Siblings::kMost));
  for (int i = 0; i < kColumnLanes; ++i) {
    // Lanes past the shared cards hold whatever an earlier hand left there.
    for (int card = 0; card < cards_; ++card) {
      columns_[card][i] = i < shared ? weights_[hand_[i]][card] : static_cast<Lane>(random.next());
    }
  }
  masks_.resize(last_cards_.size() * ChildMasks::kMasks * words_);
  for (int i = 0; i < last_cards_.size(); ++i) {
    Word* candidates = siblings().masks_of(i).wins();
    for (int card = 0; card < cards_; ++card) add_card(candidates, card);
    siblings().hand(i);
    for (const int card : hand_) {
      ScalarKernels::add_rows(scores_[i], weights_[card], blocks_, scores_[i]);
      remove_card(candidates, card);
    }
  }
  candidates_ = masks_;
  calls(KernelTable::of<ScalarKernels>())["rank_children"]();
  ranked_ = masks_;
  for (int map = 0; map < kMaps; ++map) {
    for (int card = 0; card < cards_; ++card) {
      images_[map][card] = static_cast<Lane>(random.below(4) == 0 ? card : random.below(cards_));
    }
  }
}

void KernelCase::fill_affine(int spread, uint64_t seed) {
  Random random(seed, 1);
  for (int plane = 0; plane < kPlanes; ++plane) {
    counts_.push_back(static_cast<Lane>(random.below(10)));
    values_.push_back(static_cast<Lane>(random.below(spread)));
    for (int lane = 0; lane < kGroupLanes; ++lane) {
      members_[plane][lane] = random.below(3) == 0 ? -1 : 0;
      terms_[plane][lane] = static_cast<Lane>(random.below(spread + 1) - random.below(spread + 2));
    }
  }
  while (point_masks_.size() < kPlanes * kPointWords)
    point_masks_.push_back(random.next() & mix_bits(random.next()));
  for (int i = 0; i < cards_ * kDirections; ++i) {
    planes_of_.push_back(i % kDirections * 3 + random.below(3));
  }
}

Siblings KernelCase::siblings() {
  return {hand_.data(),
          static_cast<int>(hand_.size()),
          last_cards_.data(),
          static_cast<int>(last_cards_.size()),
          scores_[0],
          weights_[0],
          blocks_,
          masks_.data()};
}

// The rows of weights serve as the parent's scores.
void KernelCase::add_corners(const KernelTable& kernels) {
  const int size = static_cast<int>(siblings().hand(0).size) - 1;
  const uint32_t width = blocks_ * kBlockCards;
  std::vector<CornerCells> cells;
  for (uint32_t card = 0; card < cards_; ++card)
    cells.push_back({card / 2 * width + card, (cards_ - 1 - card) * width + card});
  AlignedRows<Lane> thirds(1, width);
  for (int card = 0; card < cards_; ++card) thirds[0][card] = static_cast<Lane>(card % 5 - 1);
  AlignedRows<Lane> rows(size + 2, width);
  std::vector<Lane> held(size + 1);
  // Small corners keep the rows close, so that some cards win and some tie.
  AlignedRows<Lane> corners(cards_, width);
  for (size_t i = 0; i < size_t{width} * cards_; ++i)
    corners[0][i] = static_cast<Lane>((weights_[0][i] - kWeightLimit + 1) / 2 * 2);
  std::vector<Lane> parent_held(size + 1, kWeightLimit);
  const ChildMasks masks = siblings().masks_of(0);
  kernels.add_corners({hand_.data(), size, blocks_, corners[0], cells.data(), thirds[0], 2},
                      {weights_[0], parent_held.data()}, {rows[0], held.data()}, masks.wins(),
                      masks.ties());
  corner_scores_.assign(rows[0], rows[size + 2]);
  corner_scores_.insert(corner_scores_.end(), held.begin(), held.end());
}

std::map<std::string, std::function<void()>> KernelCase::calls(const KernelTable& k) {
  const PlaneCounts planes{members_[0], counts_.data(), values_.data(), kPlanes};
  const ChildMasks masks = siblings().masks_of(0);
  const uint16_t* lists = planes_of_.data();
  Lane* out = lanes_[0];
  return {{"add_rows", [=, this] { k.add_rows(scores_[0], weights_[0], blocks_, out); }},
          {"rank_children",
           [=, this] {
             masks_ = candidates_;
             const Siblings all = siblings();
             for (int i = 0; i < all.count; ++i) {
               k.rank_children(all.hand(i), all.masks_of(i).wins(), all.masks_of(i).ties());
             }
           }},
          {"add_corners", [=, this] { add_corners(k); }},
          {"settle_ties",
           [=, this] {
             masks_ = ranked_;
             k.settle_ties(siblings(), columns_[0]);
           }},
          {"find_orbits",
           [=, this] {
             masks_ = candidates_;
             const std::array<const Lane*, kMaps> maps{images_[0], images_[1], images_[2],
                                                       images_[3], images_[4]};
             k.find_orbits(maps.data(), kMaps, blocks_, masks.wins(), masks.ties(), out);
           }},
          {"plane_terms", [=] { k.plane_terms(planes, out, out + 2 * kGroupLanes); }},
          {"sum_terms", [=, this] { k.sum_terms(terms_[1], terms_[0], lists, kDirections, out); }},
          {"unite_rows",
           [=, this] {
             k.unite_rows(point_masks_.data(), kPointWords, lists, 1 + cards_ % 7, united_.data());
           }},
          {"shared_planes",
           [=] { k.shared_planes(planes, lists, lists + kDirections, kDirections, out); }},
          {"rank_by_planes", [=, this] {
             masks_ = candidates_;
             const int lanes = std::min(static_cast<int>(hand_.size()), kGroupLanes);
             k.rank_by_planes(terms_[1], terms_[0], lanes, lists, kDirections, words_, masks.wins(),
                              masks.ties());
           }}};
}

std::vector<int64_t> KernelCase::outputs() const {
  std::vector<int64_t> all(masks_.begin(), masks_.end());
  all.insert(all.end(), united_.begin(), united_.end());
  all.insert(all.end(), corner_scores_.begin(), corner_scores_.end());
  all.insert(all.end(), lanes_[0], lanes_[0] + kOutputLanes);
  return all;
}

std::string first_disagreement(const KernelTable& kernels) {
  uint64_t seed = 0;
  for (const int cards : {9, 32, 64, 81, 125, 129, 243, 300}) {
    for (const int size : {1, 2, 7, 15, 16, 17, 31, 32, 33, 40}) {
      for (const int spread : {1, 2, 3, 40, kWeightLimit}) {
        if (size >= cards) continue;
        const std::string name = first_difference<KernelCase>(kernels, cards, size, spread, ++seed);
        if (!name.empty()) return name + " in case " + std::to_string(seed);
      }
    }
  }
  for (const int dimension : {2, 3, 4, 5, 6}) {
    for (const int lanes : {1, 7, 9, 16}) {
      for (const int spread : {2, 40, 65536}) {
        const std::string name =
            first_difference<TransformCase>(kernels, dimension, lanes, spread, ++seed);
        if (!name.empty()) return name + " in case " + std::to_string(seed);
      }
    }
  }
  return "";
}

}  // namespace isodeck::testing
