// Least images and stabilisers by one search (Linton, Finding the smallest image of a set, 2004).
// It keeps every image of the hand that begins with the least image's cards so far, up to the maps
// that fix those cards. The next card is the least to which such maps can send any other card of
// any image, and each way to send a card there gives an image of the next round.
//
// At the end there is one image, and one way to it for each element of Aut(H). Two ways that meet
// differ by a symmetry of the hand, so those symmetries and the maps that fix every card generate
// the stabiliser.
#include "symmetry/general/generated_action.hpp"

#include <algorithm>

#include "algebra/permutation_group.hpp"
#include "deck/dense_deck.hpp"
#include "deck/patterns/matches.hpp"

namespace isodeck {
namespace {

// `map`, then `last`, then the inverse of `undone`.
Permutation there_and_back(Permutation map, const Permutation& last, const Permutation& undone) {
  follow_with(map, last);
  follow_with(map, inverse(undone));
  return map;
}

class ImageSearch {
 public:
  ImageSearch(const PermutationGroup& group, std::vector<int> cards, Effort effort)
      : fixer(group), effort_(effort) {
    std::ranges::sort(cards);
    images_[cards] = {identity_permutation(group.degree()), 1};
    for (size_t placed = 0; placed < cards.size(); ++placed) place_next_card();
  }

  struct Ways {
    Permutation map;  // one of them
    mpz_class count;
  };
  const Ways& ways() const { return images_.begin()->second; }

  PermutationGroup fixer;  // of the cards placed
  std::vector<Permutation> symmetries;

 private:
  void place_next_card() {
    const int degree = fixer.degree();
    const std::vector<int> leaders = orbit_leaders(fixer.generators(), degree);
    int least = degree;
    for (const auto& [rest, ways] : images_) {
      for (const int card : rest) least = std::min(least, leaders[card]);
    }
    const SchreierTree tree(fixer.generators(), degree, least);
    std::map<std::vector<int>, Ways> next;
    for (const auto& [rest, ways] : images_) {
      for (const int card : rest) {
        if (leaders[card] != least) continue;
        effort_.spend(kStepsPerPoint * (degree + rest.size()));
        Permutation step = identity_permutation(degree);
        tree.send_to_root(card, step);
        std::vector<int> moved;
        for (const int other : rest) {
          if (other != card) moved.push_back(step[other]);
        }
        std::ranges::sort(moved);
        Ways& onward = next[moved];
        if (onward.count == 0) {
          follow_with(onward.map = ways.map, step);
        } else {
          symmetries.push_back(there_and_back(ways.map, step, onward.map));
        }
        onward.count += ways.count;
      }
    }
    images_ = std::move(next);
    if (tree.orbit().size() > 1) fixer = fixer.stabiliser(least);
  }

  // Dear enough that the default effort runs out before the memory does.
  static constexpr uint64_t kStepsPerPoint = 50;

  Effort effort_;
  std::map<std::vector<int>, Ways> images_;  // by the cards that are not placed yet
};

class GeneratedForm final : public NormalForm {
 public:
  GeneratedForm(Deck deck, PermutationGroup group, const std::vector<int>& cards)
      : fixer_(std::move(group)) {
    Permutation images = identity_permutation(fixer_.degree());
    for (const int card : cards) {
      const int least = orbit_leaders(fixer_.generators(), fixer_.degree())[images[card]];
      SchreierTree(fixer_.generators(), fixer_.degree(), least).send_to_root(images[card], images);
      fixer_ = fixer_.stabiliser(least);
    }
    map = {deck, std::move(images)};
  }

  mpz_class fixer_order() const override { return fixer_.order(); }
  bool for_each_fixer(const std::function<bool(const Map&)>& visit) const override {
    return fixer_.for_each_element(
        [&](const Permutation& element) { return visit({map.deck(), element}); });
  }

 private:
  PermutationGroup fixer_;
};

std::vector<Permutation> deck_permutations(const std::vector<Map>& maps) {
  std::vector<Permutation> permutations;
  for (const Map& map : maps) permutations.push_back(map.deck_permutation());
  return permutations;
}

class GeneratedAction final : public Action {
 public:
  GeneratedAction(Deck deck, std::string name, const std::vector<Map>& generators)
      : Action(deck, std::move(name)),
        dense_(deck),
        generators_(generators),
        group_(dense_.size(), deck_permutations(generators)) {}

  mpz_class order() const override { return group_.order(); }

  // Unless the pattern vouches for the generators, each must send every match to a match.
  bool preserves(const Pattern& pattern) const override {
    const auto is_vouched_for = [&](const Map& map) {
      return (map.is_wreath() && pattern.is_wreath_invariant()) ||
             (map.is_affine() && pattern.is_affine_invariant());
    };
    if (pattern.empty() || std::ranges::all_of(generators_, is_vouched_for)) return true;
    const Hand cards = dense_.all_cards();
    return matching_cost(pattern, cards) <= kMostCheckingSteps &&
           for_each_match(pattern, cards, [&](std::span<const int> match) {
             return std::ranges::all_of(generators_, [&](const Map& map) {
               return pattern.matches(map.apply(dense_.hand(match)));
             });
           });
  }

  Stabiliser stabiliser(const Hand& hand, Effort effort) const override {
    ImageSearch search(group_, indices(hand), effort);
    const Permutation& onto_least = search.ways().map;
    for (const Permutation& fixer : search.fixer.generators()) {
      search.symmetries.push_back(there_and_back(onto_least, fixer, onto_least));
    }
    Stabiliser found{search.ways().count * search.fixer.order()};
    const PermutationGroup group(dense_.size(), search.symmetries, found.order);
    for (const Permutation& generator : group.generators())
      found.generators.emplace_back(deck(), generator);
    return found;
  }

  void find_least_image(const Hand& hand, Effort effort, LeastImage& result) const override {
    result.map = {deck(), ImageSearch(group_, indices(hand), effort).ways().map};
    result.hand = result.map.apply(hand);
    std::ranges::sort(result.hand);
  }

  std::unique_ptr<NormalForm> normal_form(const Hand& cards,
                                          const Permutation& order) const override {
    std::vector<int> list;
    for (const int position : order) list.push_back(dense_.index(cards[position]));
    return std::make_unique<GeneratedForm>(deck(), group_, list);
  }

 private:
  static constexpr double kMostCheckingSteps = 1e9;

  std::string preserved_patterns() const override {
    return "a generator sends a match to cards that are none, or the matches are too many to check";
  }

  std::vector<int> indices(const Hand& hand) const {
    std::vector<int> cards;
    for (const Card& card : hand) cards.push_back(dense_.index(card));
    return cards;
  }

  DenseDeck dense_;
  std::vector<Map> generators_;
  PermutationGroup group_;
};

}  // namespace

ActionPtr generated_action(Deck deck, std::string name, const std::vector<Map>& generators) {
  return std::make_shared<GeneratedAction>(deck, std::move(name), generators);
}

}  // namespace isodeck
