// The chosen cards make some pairs of open cards rivals, and a cover of the open cards by cliques
// of rivals bounds what can still be added, as colouring does in a maximum-clique search. Symmetry
// is used twice. The search starts from one triple of each class in turn, and forbids that class
// afterwards. And a card that was tried is closed together with its whole orbit (orbital
// branching).
#include "subjects/caps/maximum/branch_and_bound.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <set>

#include "deck/dense_deck.hpp"
#include "deck/patterns/rules.hpp"

namespace isodeck::caps {
namespace {

using CardMask = __uint128_t;
using CardMasks = std::array<CardMask, kMostBoundedCards>;
using Triple = std::array<uint8_t, 3>;
using CardImages = std::vector<uint8_t>;

constexpr CardMask card_bit(int card) { return CardMask{1} << card; }

int lowest_card(CardMask mask) {
  const auto low = static_cast<uint64_t>(mask);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<uint64_t>(mask >> 64));
}

// The wreath maps that fix card 0: the closure of the swaps of two attributes or non-zero values.
std::vector<CardImages> stabiliser_of_zero(const DenseDeck& dense) {
  std::vector<CardImages> swaps;
  const auto add_swap = [&](const auto& change) {
    swaps.emplace_back();
    for (Card card : dense.all_cards()) {
      change(card);
      swaps.back().push_back(dense.index(card));
    }
  };
  for (int v = 2; v < dense.deck().values; ++v) {
    add_swap([&](Card& card) { card[0] = card[0] == 1 ? v : (card[0] == v ? 1 : card[0]); });
  }
  for (int a = 1; a < dense.deck().attributes; ++a) {
    add_swap([&](Card& card) { std::swap(card[0], card[a]); });
  }
  std::vector<CardImages> maps{CardImages(dense.size())};
  std::iota(maps[0].begin(), maps[0].end(), 0);
  std::set<CardImages> seen{maps[0]};
  for (size_t done = 0; done < maps.size(); ++done) {
    for (const CardImages& swap : swaps) {
      CardImages product = maps[done];
      for (uint8_t& card : product) card = swap[card];
      if (seen.insert(product).second) maps.push_back(product);
    }
  }
  return maps;
}

// The open cards in an order, each with a bound on how many of those up to it a hand can take.
struct Cover {
  void append(int card, bool counts) {
    bound += counts ? 1 : 0;
    cards[size] = card;
    bounds[size++] = bound;
  }

  std::array<uint8_t, kMostBoundedCards> cards, bounds;
  int size = 0;
  int bound = 0;
};

class BranchAndBound {
 public:
  BranchAndBound(Deck deck, const Pattern& pattern, int least,
                 const std::function<void(const Hand&)>& visit, Control& control)
      : dense_(deck),
        visit_(visit),
        control_(control),
        all_(~CardMask{0} >> (kMostBoundedCards - dense_.size())),
        stabiliser_(stabiliser_of_zero(dense_)),
        thirds_(dense_.size()),
        wanted_(least) {
    classify(pattern);
  }

  void run() {
    for (const std::vector<Triple>& triples : classes_) {
      start_from(triples[0]);
      for (const Triple& triple : triples) forbid(triple);
    }
    chosen_.clear();
    if (wanted_ < 3) grow(all_, clashes_, {});
  }

 private:
  using Maps = std::vector<const uint8_t*>;

  void classify(const Pattern& pattern) {
    const Hand cards = dense_.all_cards();
    const auto count = static_cast<uint8_t>(cards.size());
    std::map<TripleSymbol, std::vector<Triple>> by_symbol;
    for (uint8_t a = 0; a < count; ++a) {
      for (uint8_t b = a + 1; b < count; ++b) {
        if (pattern.matches(std::array{&cards[a], &cards[b]})) {
          clashes_[a] |= card_bit(b);
          clashes_[b] |= card_bit(a);
        }
        for (uint8_t c = b + 1; c < count; ++c) {
          if (pattern.matches(std::array{&cards[a], &cards[b], &cards[c]})) {
            forbid({a, b, c});
          } else {
            by_symbol[triple_symbol(cards[a], cards[b], cards[c])].push_back({a, b, c});
          }
        }
      }
    }
    for (auto& [symbol, triples] : by_symbol) classes_.push_back(std::move(triples));
    // A hand is met once for each of its triples in the first class that it has, so rare ones lead.
    std::stable_sort(classes_.begin(), classes_.end(),
                     [](const auto& a, const auto& b) { return a.size() < b.size(); });
  }

  void forbid(Triple triple) {
    do {
      thirds_[triple[0]][triple[1]] |= card_bit(triple[2]);
    } while (std::next_permutation(triple.begin(), triple.end()));
  }

  // The group is transitive, so the first triple of every class begins with card 0.
  void start_from(const Triple& triple) {
    CardMask open = all_;
    CardMasks rivals = clashes_;
    for (const int card : triple) {
      if ((open & card_bit(card)) == 0) return;
      open &= ~(card_bit(card) | rivals[card]);
      for (int other = 0; other < dense_.size(); ++other) rivals[other] |= thirds_[card][other];
    }
    Maps group;
    for (const CardImages& map : stabiliser_) {
      if (map[triple[1]] == triple[1] && map[triple[2]] == triple[2]) group.push_back(map.data());
    }
    chosen_.assign(triple.begin(), triple.end());
    grow(open, rivals, group);
  }

  void grow(CardMask open, const CardMasks& rivals, const Maps& group) {
    if (++nodes_ % 1024 == 1) {
      control_.throw_if_stopped();
      control_.report({.items = nodes_, .unit = "nodes"});
    }
    const int size = static_cast<int>(chosen_.size());
    if (open == 0 && size >= wanted_) {
      wanted_ = size;
      return visit_(dense_.hand(chosen_));
    }
    const Cover order = cover(open, rivals);
    for (int i = order.size - 1; i >= 0 && size + order.bounds[i] >= wanted_; --i) {
      const int card = order.cards[i];
      if ((open & card_bit(card)) == 0) continue;
      take(card, open, rivals, group);
      open &= ~card_bit(card);
      for (const uint8_t* map : group) open &= ~card_bit(map[card]);
    }
  }

  void take(int card, CardMask open, const CardMasks& rivals, const Maps& group) {
    open &= ~(card_bit(card) | rivals[card]);
    CardMasks new_rivals;  // only the entries of open cards are set or read
    for (CardMask rest = open; rest != 0; rest &= rest - 1) {
      const int other = lowest_card(rest);
      new_rivals[other] = rivals[other] | thirds_[card][other];
    }
    Maps fixing;
    for (size_t i = 0; i < group.size() && group.size() > 1; ++i) {
      if (group[i][card] == card) fixing.push_back(group[i]);
    }
    chosen_.push_back(card);
    grow(open, new_rivals, fixing);
    chosen_.pop_back();
  }

  // A hand takes one card of a clique of rivals.
  Cover cover(CardMask open, const CardMasks& rivals) const {
    Cover order;
    CardMask lonely = 0;
    while (open != 0) {
      const int first = lowest_card(open);
      open &= open - 1;
      CardMask common = open & rivals[first];
      if (common == 0) {
        lonely |= card_bit(first);
        continue;
      }
      order.append(first, true);
      while (common != 0) {
        const int card = lowest_card(common);
        order.append(card, false);
        open &= ~card_bit(card);
        common &= rivals[card];
      }
    }
    cover_by_triples(lonely, order);
    return order;
  }

  // And two cards of a forbidden triple.
  void cover_by_triples(CardMask open, Cover& order) const {
    CardMask left_over = 0;
    while (open != 0) {
      const int first = lowest_card(open);
      open &= open - 1;
      CardMask seconds = open;
      while (seconds != 0 && (thirds_[first][lowest_card(seconds)] & open) == 0) {
        seconds &= seconds - 1;
      }
      if (seconds == 0) {
        left_over |= card_bit(first);
        continue;
      }
      const int second = lowest_card(seconds);
      const int third = lowest_card(thirds_[first][second] & open);
      order.append(first, true);
      order.append(second, true);
      order.append(third, false);
      open &= ~(card_bit(second) | card_bit(third));
    }
    for (; left_over != 0; left_over &= left_over - 1) order.append(lowest_card(left_over), true);
  }

  DenseDeck dense_;
  const std::function<void(const Hand&)>& visit_;
  Control& control_;
  CardMask all_;
  std::vector<CardImages> stabiliser_;
  CardMasks clashes_{};                       // the matches of two cards
  std::vector<CardMasks> thirds_;             // the cards that each pair rules out
  std::vector<std::vector<Triple>> classes_;  // of the triples that are no match
  std::vector<int> chosen_;
  int wanted_;
  uint64_t nodes_ = 0;
};

}  // namespace

bool can_branch_and_bound(Deck deck, const Pattern& pattern) {
  return deck.size() <= kMostBoundedCards && deck.values <= kMostBoundedValues &&
         pattern.sizes().back() <= 3;
}

void branch_and_bound(Deck deck, const Pattern& pattern, int least,
                      const std::function<void(const Hand&)>& visit, Control& control) {
  BranchAndBound(deck, pattern, least, visit, control).run();
}

}  // namespace isodeck::caps
