// The searches behind least_image. Each is exact; they differ in the hands that they are quick on.
#pragma once

#include <optional>

#include "algebra/permutation_group.hpp"
#include "symmetry/least_image.hpp"

namespace isodeck {

// Any hand. `symmetries` is any subgroup of Aut(H), and serves only to prune.
Map search_wreath_image(Deck deck, const Hand& hand, PermutationGroup symmetries, Effort effort);
Map search_affine_image(Deck deck, const Hand& hand, PermutationGroup symmetries, Effort effort);

// Small hands of small decks under the wreath group. False if the hand is not one for this search.
bool search_packed_image(Deck deck, const Hand& hand, LeastImage& result);

// The hand that lacks only the cards `holes`. Nothing if the deck has too many maps for this
// search.
std::optional<Map> search_dense_image(Deck deck, Group group, const Matrix& holes, Effort effort);

}  // namespace isodeck
