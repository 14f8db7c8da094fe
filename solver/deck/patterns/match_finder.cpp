// Chooses the cards of a match one by one. In general it tries every subset and asks the motifs.
// Each shortcut rests on something that the motifs declare:
//
// - The cards of a Set of three, or of a quad, sum to zero, so the last one is looked up.
// - A wreath-invariant motif sees only a hand's class. That of two cards is fixed by their
//   distance. That of three is fixed by their three distances and the number of attributes that
//   vary, since those give the number of attributes of each of the five kinds. So each verdict is
//   asked for once.
// - Any two cards of a longer Set differ in the same attributes, and the pairs of a match that has
//   a model have the model's distances. So only cliques of cards that fit pairwise are grown.
// - The other cards of a line all lie in one direction from the first.
// - A motif that lists the last cards of a match needs only the others to be chosen.
// - An equation is solved for its last card, on the numbers of the cards.
// - A motif that lists all its matches is asked nothing: the list has those through the first card.
#include "deck/patterns/match_finder.hpp"

#include <algorithm>
#include <numeric>

#include "deck/patterns/hashed_cards.hpp"
#include "deck/patterns/matches.hpp"

namespace isodeck {

MatchFinder::Method MatchFinder::best_method(const NumberedCards& cards, const Pattern& pattern,
                                             MatchOrder order) {
  // A smaller hand is scanned before the tables could be set up.
  constexpr size_t kFewestCardsForShortcuts = 8;
  constexpr size_t kFewestCardsForVerdicts = 40;
  const bool is_hand = cards.whole_deck() == nullptr;
  if (is_hand && cards.size() < kFewestCardsForShortcuts) return Method::kSubsets;
  const Motif& motif = *pattern.motifs().front();
  if (motif.table() != nullptr && !MatchLists(pattern).empty()) return Method::kLists;
  const bool is_quad = pattern.law() == Law::kXorToZero;
  if (order != MatchOrder::kDescending) {
    if (is_hand && (is_quad || pattern.is_set_of_three())) return Method::kSums;
    if (is_quad && cards.whole_deck()->deck().is_full()) return Method::kQuadNumbers;
  }
  if (pattern.law() == Law::kCollinear) return Method::kLines;
  if (!is_hand && pattern.motifs().size() == 1 && motif.equation() != nullptr)
    return Method::kEquation;
  if (!is_hand && pattern.motifs().size() == 1 && pattern.law() == Law::kNone &&
      motif.lists_completions())
    return Method::kCompletions;
  if (pattern.law() == Law::kAlikeOrDifferent && motif.size() > 3) return Method::kLongSets;
  if (cards.attributes() > Differences::kMostAttributes) return Method::kSubsets;
  if (motif.size() > 3) {
    const bool has_model = pattern.motifs().size() == 1 && !motif.model().empty();
    return has_model ? Method::kDistances : Method::kSubsets;
  }
  if (!pattern.is_wreath_invariant() || (is_hand && cards.size() < kFewestCardsForVerdicts))
    return Method::kSubsets;
  return motif.size() == 2 ? Method::kPairs : Method::kTriples;
}

MatchFinder::MatchFinder(NumberedCards cards, Pattern pattern, MatchOrder order,
                         const Control* control, bool plain)
    : cards_(cards),
      pattern_(std::move(pattern)),
      order_(order),
      control_(control),
      method_(plain ? Method::kSubsets : best_method(cards, pattern_, order)),
      size_(pattern_.motifs().front()->size()),
      match_(size_),
      refs_(size_),
      spelt_(size_),
      radix_(cards.attributes() + 1) {
  if (method_ == Method::kLists) {
    lists_ = MatchLists(pattern_);
    if (cards.whole_deck() != nullptr) marks_.resize(cards.size());
    return;
  }
  if (method_ == Method::kEquation) {
    equation_.emplace(*pattern_.motifs().front()->equation());
    return;
  }
  if (method_ == Method::kSubsets || method_ == Method::kSums || method_ == Method::kCompletions)
    return;
  if (method_ == Method::kLines) {
    fitting_.resize(size_);
    return;
  }
  if (method_ == Method::kQuadNumbers) {
    marks_.resize(cards.size());
    return;
  }
  if (cards.attributes() <= Differences::kMostAttributes) differences_ = Differences(cards);
  if (size_ <= 3) verdicts_.resize(size_ == 2 ? radix_ : radix_ * radix_ * radix_ * radix_);
  fitting_.resize(size_);
  count_distances();
}

void MatchFinder::count_distances() {
  // Listing the classes of three cards is worth its time only for a whole deck.
  std::vector<Hand> models;
  if (method_ == Method::kDistances) {
    models = {pattern_.motifs().front()->model()};
  } else if (method_ == Method::kTriples && cards_.whole_deck() != nullptr) {
    models = small_models(cards_.whole_deck()->deck(), pattern_, 3);
  } else {
    return spare_pairs_.assign(radix_, 1);
  }
  spare_pairs_.resize(radix_);
  for (const Hand& model : models) {
    for (size_t i = 0; i < size_; ++i) {
      for (size_t j = 0; j < i; ++j) ++spare_pairs_[distance(model[i], model[j])];
    }
  }
}

bool MatchFinder::for_each(const MatchVisitor& visit) {
  visit_ = &visit;
  std::vector<uint32_t> pool(cards_.size());
  std::iota(pool.begin(), pool.end(), 0);
  if (order_ != MatchOrder::kAny || method_ != Method::kLongSets) return start(0, pool);
  std::ranges::sort(pool, [&](uint32_t a, uint32_t b) {
    return cards_.card(a, spelt_[0]) < cards_.card(b, spelt_[1]);
  });
  in_turn_ = true;
  return start(0, pool);
}

bool MatchFinder::for_each_with(uint32_t card, Pool pool, const MatchVisitor& visit) {
  visit_ = &visit;
  match_[0] = static_cast<int>(card);
  in_turn_ = false;
  return start(1, pool);
}

std::span<const int> MatchFinder::first_with(uint32_t card, Pool pool) {
  visit_ = nullptr;
  match_[0] = static_cast<int>(card);
  in_turn_ = false;
  if (start(1, pool)) return {};
  if (stopped()) throw Stopped();
  return match_;
}

inline bool MatchFinder::start(size_t chosen, Pool pool) {
  if (stopped()) return false;
  if (chosen == 1 && method_ == Method::kPairs) return finish_pairs(pool);
  if (chosen == 1 && method_ == Method::kTriples) return finish_triples(pool);
  if (chosen == 1 && method_ == Method::kQuadNumbers) return finish_quads(pool);
  if (chosen == 1 && method_ == Method::kLines) return finish_lines(pool);
  if (chosen == 1 && method_ == Method::kEquation) return finish_equation(pool);
  if (chosen == 1 && method_ == Method::kLists &&
      lists_.beats_subsets(listed_number(match_[0]), pool.size(), size_ - 1))
    return finish_from_lists(pool);
  if (method_ == Method::kCompletions && chosen + 1 == size_ && pool.size() > 1)
    return finish_by_completions(pool);
  if (method_ != Method::kSums) return extend(chosen, keep_fitting(chosen, pool));
  return size_ == 3 ? look_up<true>(chosen, pool) : look_up<false>(chosen, pool);
}

// Tries each card of the pool after the first `chosen` of the match.
bool MatchFinder::extend(size_t chosen, Pool pool) {
  const size_t later = size_ - chosen - 1;
  const bool descends = order_ == MatchOrder::kDescending;
  const bool has_budget = method_ == Method::kDistances;
  for (size_t step = 0; step + later < pool.size(); ++step) {
    const size_t i = descends ? step + later : step;
    match_[chosen] = static_cast<int>(pool[i]);
    if (in_turn_ && !is_in_turn(chosen)) continue;
    bool go_on = true;
    if (!has_budget || spend_distances(chosen, 1)) {
      go_on = later > 0 ? start(chosen + 1, descends ? pool.first(i) : pool.subspan(i + 1))
                        : !(method_ == Method::kLongSets || is_match()) || report();
    }
    if (has_budget) spend_distances(chosen, -1);
    if (!go_on) return false;
  }
  return true;
}

// The pool's cards are known to fit all the chosen ones but the last.
MatchFinder::Pool MatchFinder::keep_fitting(size_t chosen, Pool pool) {
  const bool by_distance = method_ == Method::kDistances;
  if (by_distance ? chosen < 1 : method_ != Method::kLongSets || chosen < 2) return pool;
  std::vector<uint32_t>& fitting = fitting_[chosen];
  fitting.clear();
  for (const uint32_t card : pool) {
    if (by_distance ? spare_pairs_[differences_.distance(card, match_[chosen - 1])] > 0
                    : continues_set(chosen, card)) {
      fitting.push_back(card);
    }
  }
  return fitting;
}

// Whether the card differs from the first and the last chosen just where the first two differ.
bool MatchFinder::continues_set(size_t chosen, uint32_t card) {
  if (!differences_.empty()) {
    const uint32_t varying = differences_.mask(match_[0], match_[1]);
    return differences_.mask(card, match_[chosen - 1]) == varying &&
           differences_.mask(card, match_[0]) == varying;
  }
  const Card& next = cards_.card(card, spelt_[chosen]);
  for (size_t a = 0; a < next.size(); ++a) {
    const bool alike = card_at(0)[a] == card_at(1)[a];
    if ((next[a] == card_at(0)[a]) != alike || (next[a] == card_at(chosen - 1)[a]) != alike)
      return false;
  }
  return true;
}

// The sorted cards of a Set show the values 0, 1, 2 and so on in the first attribute that varies.
// So in a sorted pool the search branches on one value at a time, and loses no Set.
bool MatchFinder::is_in_turn(size_t place) {
  if (place == 0) return true;
  const auto [first, next] = std::ranges::mismatch(card_at(0), card_at(place));
  return *first == 0 && *next == place;
}

// Takes a card's distances to the earlier ones from the model's, or gives them back.
bool MatchFinder::spend_distances(size_t place, int amount) {
  bool affordable = true;
  for (size_t i = 0; i < place; ++i) {
    int& spare = spare_pairs_[differences_.distance(match_[place], match_[i])];
    spare -= amount;
    affordable = affordable && spare >= 0;
  }
  return affordable;
}

bool MatchFinder::finish_pairs(Pool pool) {
  const auto verdict = [&, first = match_[0]](uint32_t card) -> Verdict& {
    return verdicts_[differences_.distance(first, card)];
  };
  const auto may_match = [&](uint32_t card) { return verdict(card) != kNo; };
  for (auto at = pool.begin(); (at = std::find_if(at, pool.end(), may_match)) != pool.end(); ++at) {
    match_[1] = static_cast<int>(*at);
    if (!offer(verdict(*at))) return false;
  }
  return true;
}

bool MatchFinder::finish_triples(Pool pool) {
  const bool descends = order_ == MatchOrder::kDescending;
  neighbours_.clear();
  for (const uint32_t card : pool) {
    const uint32_t mask = differences_.mask(match_[0], card);
    const Neighbour neighbour{card, mask, differences_.weight(mask)};
    if (spare_pairs_[neighbour.distance] == 0) continue;
    if (descends && !finish_triples(neighbour, neighbours_)) return false;
    neighbours_.push_back(neighbour);
  }
  for (size_t i = 0; !descends && i < neighbours_.size(); ++i) {
    if (!finish_triples(neighbours_[i], std::span(neighbours_).subspan(i + 1))) return false;
  }
  return true;
}

inline bool MatchFinder::finish_triples(Neighbour second, std::span<const Neighbour> thirds) {
  if (stopped()) return false;
  const auto verdict = [&, row = &verdicts_[second.distance * radix_ * radix_ * radix_]](
                           const Neighbour& third) -> Verdict& {
    const size_t between = differences_.distance(second.card, third.card);
    const size_t varying = differences_.weight(second.mask | third.mask);
    return row[(third.distance * radix_ + between) * radix_ + varying];
  };
  for (auto third = thirds.begin();; ++third) {
    // A loop of its own, with no call in it, keeps the tables' addresses in registers.
    Verdict* found = nullptr;
    while (third != thirds.end() && *(found = &verdict(*third)) == kNo) ++third;
    if (third == thirds.end()) return true;
    match_[1] = static_cast<int>(second.card);
    match_[2] = static_cast<int>(third->card);
    if (!offer(*found)) return false;
  }
}

// In a whole deck the numbers themselves XOR to zero. Marks only grow, so none needs clearing.
bool MatchFinder::finish_quads(Pool pool) {
  uint64_t* const marks = marks_.data();
  const uint64_t first_mark = first_mark_;
  uint64_t mark = first_mark;
  for (const uint32_t card : pool) marks[card] = mark++;
  first_mark_ = mark;
  const uint32_t* const end = pool.data() + pool.size();
  for (const uint32_t* second = pool.data(); second != end; ++second) {
    const size_t sum = match_[0] ^ *second;
    for (const uint32_t* third = second + 1;; ++third) {
      while (third != end && marks[sum ^ *third] <= first_mark) ++third;
      if (third == end) break;
      if (marks[sum ^ *third] - first_mark <= third - pool.data()) continue;
      std::ranges::copy(std::array<size_t, 3>{*second, *third, sum ^ *third}, match_.begin() + 1);
      if (!report()) return false;
    }
    // One row is too little work to be worth a look at the control.
    constexpr int kRowsBetweenLooks = 64;
    if ((end - second) % kRowsBetweenLooks == 0 && stopped()) return false;
  }
  return true;
}

// Unequal directions may hash alike, so the motif itself checks each candidate.
bool MatchFinder::finish_lines(Pool pool) {
  const Motif& motif = *pattern_.motifs().front();
  const Card& first = card_at(0);
  directions_.clear();
  for (const uint32_t card : pool)
    directions_.push_back(motif.direction(first, cards_.card(card, spelt_[1])));
  const bool descends = order_ == MatchOrder::kDescending;
  std::vector<uint32_t>& line = fitting_[2];
  for (size_t i = 0; i < pool.size(); ++i) {
    line.clear();
    for (size_t j = descends ? 0 : i + 1; j < (descends ? i : pool.size()); ++j) {
      if (directions_[j] == directions_[i]) line.push_back(pool[j]);
    }
    match_[1] = static_cast<int>(pool[i]);
    if (line.size() + 2 >= size_ && !start(2, line)) return false;
  }
  return true;
}

bool MatchFinder::finish_by_completions(Pool pool) {
  const size_t last = size_ - 1;
  for (size_t place = 0; place < last; ++place) refs_[place] = &card_at(place);
  places_.clear();
  pattern_.motifs().front()->for_each_completion(
      CardRefs(refs_).first(last), [&](const Card& card) {
        const auto found = std::ranges::find(pool, cards_.whole_deck()->find(card));
        if (found != pool.end()) places_.push_back(found - pool.begin());
      });
  std::ranges::sort(places_);
  places_.erase(std::unique(places_.begin(), places_.end()), places_.end());
  return std::ranges::all_of(places_, [&](uint32_t place) {
    match_[last] = static_cast<int>(pool[place]);
    return report();
  });
}

int MatchFinder::listed_number(uint32_t card) {
  if (cards_.whole_deck() != nullptr) return static_cast<int>(card);
  return lists_.deck().index(cards_.card(static_cast<int>(card), spelt_[0]));
}

// Lists and equations give their matches in an order of their own, so those are gathered and then
// sorted. This keeps the one in places_, and returns whether more are wanted.
bool MatchFinder::keep_found() {
  if (order_ == MatchOrder::kDescending) std::ranges::sort(places_, std::greater());
  if (order_ != MatchOrder::kDescending) std::ranges::sort(places_);
  if (visit_ != nullptr || found_.empty()) found_.push_back(places_);
  if (visit_ == nullptr && places_ < found_[0]) found_[0] = places_;  // only the first is wanted
  return visit_ != nullptr || order_ != MatchOrder::kAny;
}

bool MatchFinder::report_found(Pool pool) {
  std::ranges::sort(found_);
  found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
  return std::ranges::all_of(found_, [&](const std::vector<uint32_t>& rest) {
    for (size_t i = 0; i < rest.size(); ++i) match_[i + 1] = static_cast<int>(pool[rest[i]]);
    return report();
  });
}

bool MatchFinder::finish_equation(Pool pool) {
  found_.clear();
  equation_->for_each_with(match_[0], pool, [this](Pool places) {
    places_.assign(places.begin(), places.end());
    return keep_found() && !stopped();
  });
  return !stopped() && report_found(pool);
}

bool MatchFinder::finish_from_lists(Pool pool) {
  // A whole deck has a mark for each card. A hand's cards are looked up by their numbers.
  std::vector<std::pair<int, uint32_t>> places;
  const uint64_t first_mark = first_mark_ + 1;
  for (size_t i = 0; i < pool.size(); ++i) {
    if (marks_.empty()) places.emplace_back(listed_number(pool[i]), i);
    if (!marks_.empty()) marks_[pool[i]] = ++first_mark_;
  }
  std::ranges::sort(places);
  const auto place_of = [&](int card) -> int64_t {
    if (!marks_.empty()) return static_cast<int64_t>(marks_[card] - first_mark);
    const auto at = std::ranges::lower_bound(places, std::pair(card, 0U));
    return at == places.end() || at->first != card ? -1 : int64_t{at->second};
  };
  const int first = listed_number(match_[0]);
  found_.clear();
  lists_.for_each_with(first, [&](std::span<const int> match) {
    if (std::ranges::any_of(match, [&](int card) { return card != first && place_of(card) < 0; }))
      return;
    places_.clear();
    for (const int card : match) {
      if (card != first) places_.push_back(place_of(card));
    }
    keep_found();
  });
  return report_found(pool);
}

template <bool kModuloThree>
bool MatchFinder::look_up(size_t chosen, Pool pool) {
  const auto hash = kModuloThree ? trit_hash : xor_hash;
  std::vector<uint64_t> hashes(pool.size());
  for (size_t i = 0; i < pool.size(); ++i) hashes[i] = hash(cards_.card(pool[i], spelt_[1]));
  const uint64_t sum = chosen == 0 ? 0 : hash(card_at(0));
  return look_up<kModuloThree>(chosen, pool, HashedCards(std::move(hashes)), sum, 0);
}

// Unequal cards may hash alike, so the motif itself checks each candidate.
template <bool kModuloThree>
bool MatchFinder::look_up(size_t chosen, Pool pool, const HashedCards& hashed, uint64_t sum,
                          int from) {
  if (stopped()) return false;
  const int end = static_cast<int>(pool.size());
  const auto plus = [&](int i) {
    return kModuloThree ? add_trits(sum, hashed[i]) : sum ^ hashed[i];
  };
  if (chosen + 2 < size_) {
    for (int i = from; i < end; ++i) {
      match_[chosen] = static_cast<int>(pool[i]);
      if (!look_up<kModuloThree>(chosen + 1, pool, hashed, plus(i), i + 1)) return false;
    }
    return true;
  }
  for (int i = from; i < end; ++i) {
    const auto found = [&](int last) {
      match_[chosen] = static_cast<int>(pool[i]);
      match_[chosen + 1] = static_cast<int>(pool[last]);
      return !is_match() || report();
    };
    if (!hashed.find(kModuloThree ? negate_trits(plus(i)) : plus(i), i, found)) return false;
  }
  return true;
}

inline bool MatchFinder::is_match() {
  for (size_t place = 0; place < size_; ++place) refs_[place] = &card_at(place);
  return pattern_.matches(refs_);
}

// Visits the chosen cards if they match, and remembers the verdict for their class.
inline bool MatchFinder::offer(Verdict& verdict) {
  if (verdict == kUnknown) verdict = is_match() ? kYes : kNo;
  return verdict == kNo || report();
}

}  // namespace isodeck
