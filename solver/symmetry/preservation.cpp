// A group that breaks a pattern nearly always breaks it on most matches, so random ones give the
// proof at once. Only to show that it is kept must every match be tried.
#include "symmetry/preservation.hpp"

#include <algorithm>

#include "deck/patterns/listed_motif.hpp"
#include "deck/patterns/match_finder.hpp"
#include "symmetry/geometric/semilinear_map.hpp"
#include "symmetry/map_forms.hpp"

namespace isodeck {
namespace {

class KeepingCheck {
 public:
  KeepingCheck(const std::vector<Map>& maps, const Pattern& pattern, const std::string& owner)
      : maps_(maps), pattern_(pattern), owner_(owner), deck_(maps[0].deck()) {}

  void try_random_matches(const Motif& motif) {
    constexpr int kMostDigitsDrawn = 2'000'000;
    constexpr int kMostMatches = 200;
    if (const Hand model = motif.model(); !model.empty()) try_match(model);
    int found = 0;
    for (int trials = kMostDigitsDrawn / (motif.size() * (deck_.attributes + 10));
         trials > 0 && found < kMostMatches; --trials) {
      const Hand hand = draw_subset(motif);
      if (repeated_card(hand) || !pattern_.matches(hand)) continue;
      try_match(hand);
      ++found;
    }
  }

  // False if they are too many.
  bool try_every_match(const MotifPtr& motif) {
    constexpr double kMostSubsets = 3e7;
    if (const MatchTable* table = motif->table()) {
      for (size_t row = 0; row < table->size(); ++row)
        try_match(DenseDeck(deck_).hand((*table)[row]));
      return true;
    }
    if (deck_.size() > kMostPermutedCards) return false;
    const DenseDeck dense(deck_);
    const NumberedCards cards(dense);
    const Pattern alone({motif});
    const bool is_plain =
        MatchFinder::best_method(cards, alone, MatchOrder::kAny) == MatchFinder::Method::kSubsets;
    if (binomial(dense.size(), motif->size()) > kMostSubsets * (is_plain ? 1 : 10)) return false;
    return MatchFinder(cards, alone, MatchOrder::kAny, nullptr)
        .for_each([&](std::span<const int> match) {
          try_match(dense.hand(match));
          return true;
        });
  }

 private:
  // Matches are rare among all cards, so the cards are often kept near one or two others.
  Hand draw_subset(const Motif& motif) {
    std::array<Card, 2> near{deck_.draw(random_)};
    for (int a = 0; a < deck_.attributes; ++a)
      near[1].push_back((near[0][a] + 1) % deck_.values_of(a));
    const uint64_t free_attributes =
        deck_.has_every_string() ? 1 << random_.below(4) : deck_.attributes;
    const bool mixes = random_.one_in(2);
    Hand hand;
    for (int attempts = 0; std::ssize(hand) < motif.size(); ++attempts) {
      Card card = deck_.draw(random_);
      for (size_t a = free_attributes; a < card.size(); ++a)
        card[a] = near[mixes ? random_.below(2) : 0][a];
      if (attempts > 8 * motif.size() || std::ranges::count(hand, card) == 0)
        hand.push_back(std::move(card));
    }
    if (!motif.lists_completions() || repeated_card(hand)) return hand;
    std::vector<const Card*> others;
    for (size_t i = 0; i + 1 < hand.size(); ++i) others.push_back(&hand[i]);
    motif.for_each_completion(others, [&](Card last) {
      if (deck_.normalise(last) && std::ranges::count(hand, last) == 0) hand.back() = last;
    });
    return hand;
  }

  void try_match(const Hand& match) const {
    for (const Map& map : maps_) {
      const Hand image = map.apply(match);
      if (pattern_.matches(image)) continue;
      const bool is_written = deck_.values <= kMaxWrittenValues || !deck_.is_plain();
      throw InputError(
          "{} does not preserve the pattern {}{}; --group auto finds the largest group that does",
          owner_, pattern_.name(),
          !is_written ? ""
                      : fmt::format(": the map '{}' sends the match {} to {}, which is none",
                                    format_map(map), format_hand(match), format_hand(image)));
    }
  }

  const std::vector<Map>& maps_;
  const Pattern& pattern_;
  const std::string& owner_;
  Deck deck_;
  Random random_{1};
};

// On a line, any two points span it all.
bool keeps_spans(const Map& map) {
  const Deck deck = map.deck();
  if (Geometry::exists_on(deck) && Geometry(deck).dimension() == 1) return true;
  if (deck.is_geometry()) return as_semilinear(Geometry(deck), map.deck_permutation()).has_value();
  return deck.is_plain() ? as_affine(map).has_value() : as_wreath(map).has_value();
}

}  // namespace

bool is_known_to_keep(const Map& map, const Motif& motif) {
  if (motif.is_wreath_invariant() && as_wreath(map)) return true;
  if (motif.is_affine_invariant() && as_affine(map)) return true;
  if (map.deck().size() > kMostPermutedCards) return false;
  const Permutation images = map.deck_permutation();
  if (map.deck().is_geometry() && motif.is_kept_by_kind(GroupKind::kLinear)) {
    const auto form = as_semilinear(Geometry(map.deck()), images);
    if (form && (form->power == 1 || motif.is_kept_by_kind(GroupKind::kCollineations))) return true;
  }
  return motif.survives(images);
}

void require_kept(const std::vector<Map>& maps, const Pattern& doubtful, const Pattern& pattern,
                  const std::string& owner) {
  if (maps.empty()) return;
  KeepingCheck check(maps, pattern, owner);
  for (const MotifPtr& motif : doubtful.motifs()) {
    if (motif->table() == nullptr && motif->size() <= maps[0].deck().size())
      check.try_random_matches(*motif);
  }
  for (const MotifPtr& motif : doubtful.motifs()) {
    if (check.try_every_match(motif)) continue;
    throw InputError(
        "{} does not preserve the pattern {}, as far as is known: its matches are too many to "
        "check",
        owner, motif->name());
  }
}

void require_kept(const std::vector<Map>& maps, const BlockFamily& family,
                  const std::string& owner) {
  const DenseDeck dense(family.deck);
  std::vector<int> image;
  for (const Map& map : maps) {
    const Permutation images = map.deck_permutation();
    for (size_t block = 0; block < family.blocks.size(); ++block) {
      image.clear();
      for (const int card : family.blocks[block]) image.push_back(images[card]);
      std::ranges::sort(image);
      if (family.contains(image)) continue;
      const bool is_written = family.deck.values <= kMaxWrittenValues || !family.deck.is_plain();
      throw InputError(
          "{} does not preserve the blocks {}{}; --group auto is the largest group that does",
          owner, family.name,
          !is_written ? ""
                      : fmt::format(": it sends the block {} to {}, which is none",
                                    in_quotes(format_hand(dense.hand(family.blocks[block]))),
                                    in_quotes(format_hand(dense.hand(image)))));
    }
  }
}

void require_kept(const std::vector<Map>& maps, const Statistic& statistic,
                  const std::string& owner) {
  const bool needs_spans = statistic.basis == Statistic::Basis::kSpans;
  for (const Map& map : maps) {
    if (needs_spans ? keeps_spans(map) : as_wreath(map).has_value()) continue;
    const bool is_written = map.deck().values <= kMaxWrittenValues;
    throw InputError(
        "{} does not preserve the statistic {}: {} changes some {}; {} keeps them", owner,
        statistic.name, is_written ? fmt::format("the map '{}'", format_map(map)) : "a map",
        needs_spans ? "spans" : "distances", needs_spans ? "--group affine" : "--group wreath");
  }
}

}  // namespace isodeck
