// Least images for a group that has a search over the hand's cards, and one over its holes. Each is
// exact; they differ in the hands that they are quick on.
#pragma once

#include "algebra/sampled_group.hpp"
#include "symmetry/action.hpp"

namespace isodeck {

class SearchingAction : public Action {
 public:
  using Action::Action;

  // Takes the searches in turn, the cheapest first.
  void find_least_image(const Hand& hand, Effort effort, LeastImage& result) const override;

  // Any hand that has cards. `symmetries` is any subgroup of Aut(H), and serves only to prune.
  virtual Map search_cards(const Hand& hand, SampledGroup symmetries, Effort effort) const = 0;
  // The hand that lacks only these cards, of which there are some. Nothing if the deck has too many
  // maps for this search.
  virtual std::optional<Map> search_holes(const Matrix& holes, Effort effort) const = 0;

 private:
  Map least_image_map(const Hand& hand, Effort effort) const;
};

}  // namespace isodeck
