// Hands whose cards come in a fixed order. These need no search: a list of cards has a least image
// that can be written down, and the maps that fix every card of it have a simple shape.
#pragma once

#include <gmpxx.h>

#include <functional>
#include <optional>
#include <vector>

#include "algebra/permutation_group.hpp"
#include "symmetry/map.hpp"

namespace isodeck {

// The least image of a list of cards, known by a map onto it and by the maps that fix it.
class NormalForm {
 public:
  NormalForm(Deck deck, Group group, const Hand& cards);
  // The list cards[order[0]], cards[order[1]] and so on.
  NormalForm(Deck deck, Group group, const Hand& cards, const std::vector<int>& order);

  const Map& map() const { return map_; }

  // The fixer is the group of maps that fix each card of the list's image.
  mpz_class fixer_order() const;
  std::vector<Map> fixer_generators() const;
  // Stops, and returns false, as soon as `visit` does.
  bool for_each_fixer(const std::function<bool(const Map&)>& visit) const;

  // Under the wreath group: neighbouring attributes of the image that split the cards alike.
  struct Run {
    int first = 0;
    int length = 0;
    int used_values = 0;
  };
  const std::vector<Run>& runs() const { return runs_; }

 private:
  void normalise_wreath(Deck deck, const Hand& cards, const std::vector<int>& order);

  Map map_;
  std::vector<Run> runs_;
  size_t frame_size_ = 0;  // under the affine group: the number of independent cards
};

// A map that sends card i of `from` to card i of `onto`, if there is one.
std::optional<Map> ordered_map(Deck deck, Group group, const Hand& from, const Hand& onto);

// The affine maps of F_p^dimension that fix the first `frame_size` points of the standard frame.
mpz_class frame_fixer_order(int prime, size_t dimension, size_t frame_size);
std::vector<AffineMap> frame_fixer_generators(int prime, size_t dimension, size_t frame_size);

}  // namespace isodeck
