// The scores of hyperplane_scorer-inl.hpp in an affine space over GF(3), by a fast transform.
//
// A hyperplane through both a new card and an old one adds the same to both scores. So the old
// card's lead is a sum over the directions in which they are on different sides, of the value of
// its own side less the new value of the other's. The lanes are the hand's cards, and one transform
// makes that sum for every card of the deck.
#include <hwy/highway.h>

#include "kernels/scalar_transforms.hpp"
#include "search/methods/card_tree/scorers/hyperplane_ties.hpp"
#include "search/methods/card_tree/scorers/tables.hpp"

#if defined(ISODECK_TERNARY_SCORER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_TERNARY_SCORER_INL
#undef ISODECK_TERNARY_SCORER_INL
#else
#define ISODECK_TERNARY_SCORER_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

template <class KernelSet>
class TernaryScorer {
 public:
  using Kernels = KernelSet;
  using Tables = HyperplaneTables;

  static constexpr int kSiblings = 1;
  static constexpr int kWords = 0;

  static bool suits(const Tables& tables) { return tables.parallels == 3 && tables.directions > 1; }

  TernaryScorer(const Tables& tables, int depth)
      : tables_(tables),
        cards_(tables.deck.size()),
        table_lanes_((cards_ / 3 + 2) * kGroupLanes),
        lead_tables_(3, table_lanes_),
        pair_tables_(3, table_lanes_),
        counts_(3, SideCounts::row_for(tables.directions)),
        selectors_(depth / kGroupLanes + 1, SideCounts::row_for(tables.directions) * kGroupLanes),
        scratch_(2 * cards_, kGroupLanes),
        depth_(depth),
        leads_(2 * groups(), blocks_for(cards_) * kBlockCards * kGroupLanes),
        ties_(depth) {
    for (int side = 0; side < 3; ++side) {
      std::fill_n(counts_[side], tables.directions, static_cast<Lane>(side * table_lanes_));
      for (int count = 0; count * kGroupLanes < table_lanes_; ++count) fill_rows(side, count);
    }
  }

  void push(int n, const int* hand) {
    count_card(hand[n], kGroupLanes);
    for (int& size : prepared_) size = size > n ? -1 : size;
    Kernels::select_sides(tables_.planes_of[hand[n]], tables_.directions,
                          selectors_[n / kGroupLanes] + n % kGroupLanes);
  }
  void pop(int n, const int* hand) { count_card(hand[n], -kGroupLanes); }

  void judge(int n, const int* /*hand*/, ChildMasks masks) {
    prepare(n);
    for (int first = 0; first < n; first += kGroupLanes) {
      Kernels::rank_by_leads(leads(n, first), cards_, std::min(n - first, kGroupLanes),
                             masks.wins(), masks.ties());
    }
    masks.separate_ties();
  }

  // Returns false if a rival has a higher second score.
  bool describe_tie(int n, const int* hand, Tie& tie) {
    prepare(n);
    for (int first = 0; first < n; first += kGroupLanes) {
      std::copy_n(leads(n, first) + hand[n] * kGroupLanes, kGroupLanes, ties_.leads() + first);
    }
    return ties_.describe(n, hand, tie, [&](int card, Lane* pairs) HWY_ATTR {
      for (int first = 0; first < n; first += kGroupLanes) {
        Kernels::sum_rows_through(group(first, pair_tables_), tables_.planes_of[card],
                                  tables_.planes_of[hand[n]], pairs + first);
      }
    });
  }

 private:
  // What a side with so many cards adds to a lead, and to a pair of cards that are both on it.
  void fill_rows(int side, int count) {
    const Lane* value = &tables_.values[count];
    for (int copy = 0; copy < kGroupLanes; copy += TernaryHand::kSlots) {
      const int start = count * kGroupLanes + copy;
      pair_tables_[side][start + side] = value[0];
      for (const int other : {(side + 1) % 3, (side + 2) % 3}) {
        lead_tables_[side][start + TernaryHand::kFirstSlot[other] + side] = value[0];
        lead_tables_[side][start + TernaryHand::kFirstSlot[side] + other] =
            static_cast<Lane>(-value[1]);
      }
    }
  }

  TernaryHand group(int first, const AlignedRows<Lane>& tables) {
    return {selectors_[first / kGroupLanes], {counts_[0], tables_.directions}, tables[0]};
  }

  void count_card(int card, int change) {
    Kernels::count_sides(tables_.planes_of[card], 3, change, {counts_[0], tables_.directions});
  }

  // The parents of the leaves have rows of their own. So the rows of the hand above them outlast
  // their turns, and still serve for its ties.
  int room_of(int n) const { return n + 1 == depth_ ? 1 : 0; }
  int groups() const { return depth_ / kGroupLanes + 1; }
  Lane* leads(int n, int first) { return leads_[room_of(n) * groups() + first / kGroupLanes]; }

  void prepare(int n) {
    if (std::exchange(prepared_[room_of(n)], n) == n) return;
    for (int first = 0; first < n; first += kGroupLanes) {
      Kernels::ternary_transform(group(first, lead_tables_), cards_, scratch_[0], leads(n, first));
    }
  }

  const Tables& tables_;
  int cards_;
  int table_lanes_;
  AlignedRows<Lane> lead_tables_;
  AlignedRows<Lane> pair_tables_;
  AlignedRows<Lane> counts_;
  AlignedRows<Lane> selectors_;  // for each group of the hand's cards
  AlignedRows<Lane> scratch_;
  int depth_;
  AlignedRows<Lane> leads_;  // in each of two rooms: of each group, over each card of the deck
  std::array<int, 2> prepared_{-1, -1};  // the size of the hand whose leads each room holds
  HyperplaneTies ties_;
};

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // ISODECK_TERNARY_SCORER_INL
