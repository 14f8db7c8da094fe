// Builds the caps of 3^D from two layers that are both classified already. One is fixed. The other
// is placed by a matrix, a column at a time, and a branch ends once too few cards of the third
// layer are left open. Where two layers are large, this is far quicker than adding their cards one
// by one.
//
// Both layers' symmetries save work. A column is tried only if it leads its orbit under those of
// the fixed layer that keep the earlier columns, and it then stands for the whole orbit. Those of
// the placed layer carry its first basis vector onto some others. A matrix is kept only if none of
// these goes to an earlier orbit than that vector does. If t of the k go to the same orbit, the
// matrix stands for k / t, since a share t / k of the matrices that give the same layer are kept.
#pragma once

#include "search/methods/sections/layers/column_filter.hpp"
#include "search/methods/sections/layers/linear_parts.hpp"
#include "search/run/stage.hpp"

namespace isodeck::search {

// For one thread.
class CapLayers {
 public:
  // The hand stands for `matrices / ties` choices of a matrix and a third layer.
  using Found = std::function<void(std::span<const int> hand, int64_t matrices, int64_t ties)>;

  // `layer` is the subproblem of one layer. It and the control must outlive this.
  CapLayers(const Subproblem& layer, const Control& control);

  // Finds the caps whose third layer has so many cards. Throws Stopped.
  void join(const HandClass& fixed, const HandClass& placed, int third, Piece piece,
            const Found& found);

 private:
  // What one more column settles: the placed cards whose last digit that is not 0 is a 1, and a 2,
  // by their earlier digits; and the images of the first basis vector that come into the span.
  struct Step {
    std::vector<uint8_t> plus, minus, rivals;
  };

  int sum(int a, int b) const { return tables_->sums[a][b]; }
  void fix(const HandClass& fixed);
  void prepare(const HandClass& placed);
  std::vector<int> flag_coordinates(std::vector<int> cards) const;
  void place(int depth, const LayerMask& open, const LayerMask& span,
             const StabiliserTree::Node& group, int64_t matrices, int ties);
  void fill_third(FixedMask<4> open, size_t first, int64_t matrices, int ties);

  const Subproblem& layer_;
  const Control& control_;
  const ColumnFilter filter_;
  const int dimension_;
  const std::unique_ptr<CapLayerTables> tables_;
  std::vector<LayerMask> only_;  // each card alone
  // The last layers, which the next call is likely to have too. A layer is never empty.
  std::vector<uint16_t> fixed_;
  std::vector<uint16_t> placed_;
  std::unique_ptr<StabiliserTree> symmetries_;  // of the fixed layer
  std::vector<Step> steps_;
  std::vector<int> placed_cards_;  // in the coordinates of the flag
  int64_t rivals_ = 1;
  std::array<uint8_t, kMostLayerCards> images_{};
  // Of the call in progress.
  int third_ = 0;
  Piece piece_;
  const Found* found_ = nullptr;
  std::vector<int> hand_;
};

}  // namespace isodeck::search
