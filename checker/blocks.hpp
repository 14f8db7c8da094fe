// The blocks of a claim. A match of k cards is a block that may hold at most k - 1.
#pragma once

#include <functional>
#include <numeric>
#include <set>

#include "deck.hpp"

namespace checker {

struct Range {
  bool has(int number) const { return least <= number && number <= most; }
  bool operator==(const Range&) const = default;

  int least = 0;
  int most = kMostNumber;
};

// How many cards of each block an answer may hold. The blocks are numbered in this order.
using Blocks = std::map<Numbers, Range>;

// Lists the blocks of named families.
class Families {
 public:
  explicit Families(const Deck& deck) : deck_(deck), cards_(deck.cards) {}

  void avoid(const std::string& pattern) {
    Text text{pattern};
    if (!text.skip("collinear")) return add_matches(pattern, {}, true);
    const int size = text.skip(":") ? text.number(2) : 3;
    expect(text.rest.empty(), "the pattern is unknown");
    add_lines({0, size - 1});
  }

  void meet(const std::string& family, Range range) {
    Text text{family};
    if (family == "line") return add_lines(range);
    if (family == "hyperplane") return add_hyperplanes(range);
    if (family == "gridline") return add_grid_lines(range);
    const bool is_ball = text.skip("ball:");
    const bool is_subset = !is_ball && text.skip("subset:");
    if (!is_ball && !is_subset && !text.skip("values:")) return add_matches(family, range, false);
    const int argument = text.number(0, is_ball     ? kMostNumber
                                        : is_subset ? deck_.weight
                                                    : deck_.length());
    expect(text.rest.empty() && deck_.kind != Deck::kProjective, "the family is unknown here");
    if (is_ball) {
      for (const Numbers& centre : cards_)
        add_by([&](const Numbers& card) { return distance(centre, card) <= argument ? 0 : -1; },
               range);
      return;
    }
    choose({}, deck_.length(), argument, [&](const Numbers& attributes) {
      const auto values = [&](const Numbers& card) {
        int key = 0;
        for (const int a : attributes) key = key * deck_.radices[a] + card[a];
        return key;
      };
      const auto has_all = [&](const Numbers& card) {
        return std::ranges::all_of(attributes, [&](int a) { return card[a] == 1; }) ? 0 : -1;
      };
      expect(is_subset == (deck_.kind == Deck::kWeight), "the family is unknown here");
      if (std::ssize(attributes) == argument)
        is_subset ? add_by(has_all, range) : add_by(values, range);
      return true;
    });
  }

  // A block that allows every hand is left out, and so is an empty one.
  void add(Numbers block, Range range) {
    const int size = static_cast<int>(block.size());
    spend(64 * size);
    if (size == 0 || (range.least <= 0 && range.most >= size)) return;
    std::ranges::sort(block);
    Range& own = blocks.try_emplace(std::move(block), Range{0, size}).first->second;
    own = {std::max(own.least, std::min(range.least, size + 1)), std::min(own.most, range.most)};
    expect(blocks.size() <= 1 << 20, "this checker takes at most 2^20 blocks");
  }

  Blocks blocks;

 private:
  void spend(int64_t steps) {
    expect((spent_ += steps) < int64_t{1} << 31, "listing the blocks takes over 2^31 steps");
  }

  static int distance(const Numbers& a, const Numbers& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0, std::plus(), std::not_equal_to());
  }

  // The cards with one key make a block, unless the key is negative.
  void add_by(const std::function<int(const Numbers&)>& key_of, Range range) {
    std::map<int, Numbers> parts;
    spend(8 * deck_.size());
    for (int card = 0; card < deck_.size(); ++card) parts[key_of(cards_[card])].push_back(card);
    parts.erase(-1);
    for (const auto& [key, block] : parts) add(block, range);
  }

  // Visits each ascending list that can grow to `wanted` numbers below `end`. It goes on from those
  // for which `visit` returns true.
  void choose(Numbers chosen, int end, int wanted,
              const std::function<bool(const Numbers&)>& visit) {
    const int missing = wanted - static_cast<int>(chosen.size());
    spend(1);
    if (!visit(chosen) || missing == 0) return;
    for (chosen.push_back(chosen.empty() ? 0 : chosen.back() + 1); chosen.back() <= end - missing;
         ++chosen.back())
      choose(chosen, end, wanted, visit);
  }

  void add_matches(const std::string& pattern, Range range, bool is_avoided) {
    Text text{pattern};
    const int radius = text.skip("closer:") ? text.number(1) : 0;
    const bool is_set = pattern == "set";
    const bool is_quad = pattern == "quad";
    expect(deck_.kind != Deck::kProjective && deck_.kind != Deck::kPoints &&
               (((is_set || is_quad) && deck_.is_full()) || pattern == "stun" ||
                (radius > 0 && text.rest.empty())),
           "the pattern or family is unknown here");
    const int size = radius > 0 ? 2 : is_set ? deck_.radices[0] : is_quad ? 4 : 3;
    choose({}, deck_.size(), size, [&](const Numbers& hand) {
      const int held = static_cast<int>(hand.size());
      if (held < size && !is_set) return true;
      if (radius > 0 && distance(cards_[hand[0]], cards_[hand[1]]) >= radius) return false;
      for (int a = 0; radius == 0 && a < deck_.length(); ++a) {
        int values = 0;
        int sum = 0;
        for (int i = 0; i < held; ++i) {
          const auto agrees = [&](int other) { return cards_[other][a] == cards_[hand[i]][a]; };
          values += std::none_of(hand.begin(), hand.begin() + i, agrees) ? 1 : 0;
          sum ^= cards_[hand[i]][a];
        }
        if (!(is_set ? values == 1 || values == held : is_quad ? sum == 0 : values == 2))
          return false;
      }
      if (held == size) add(hand, is_avoided ? Range{0, size - 1} : range);
      return true;
    });
  }

  // Lists each line once, from its first two cards. `through` gives the cards of a line.
  void add_joins(const std::function<std::set<int>(int, int)>& through, Range range) {
    for (int a = 0; a < deck_.size(); ++a) {
      std::vector<bool> is_joined(deck_.size());
      for (int b = a + 1; b < deck_.size(); ++b) {
        if (is_joined[b]) continue;
        const std::set<int> line = through(a, b);
        for (const int card : line) is_joined[card] = true;
        if (*line.begin() == a) add({line.begin(), line.end()}, range);
      }
    }
  }

  void add_lines(Range range) {
    const Field field = deck_.field();
    const auto through = [&](int a, int b) {
      std::set<int> line{a};
      for (int s = 0; s < field.size; ++s) {
        const int one_less_s = field.add(1, field.times[field.prime - 1][s]);
        const int t = deck_.kind == Deck::kProjective ? 1 : one_less_s;
        line.insert(deck_.numbers.at(deck_.combination(field, s, a, t, b)));
      }
      return line;
    };
    add_joins(through, range);
  }

  void add_grid_lines(Range range) {
    expect(deck_.kind == Deck::kStrings || deck_.kind == Deck::kAffine, "the deck is no grid");
    const auto through = [&](int a, int b) {
      int factor = 0;
      for (int i = 0; i < deck_.length(); ++i)
        factor = std::gcd(factor, cards_[b][i] - cards_[a][i]);
      std::set<int> line;
      for (const int sign : {1, -1}) {
        for (Numbers point = cards_[a]; deck_.numbers.contains(point);) {
          line.insert(deck_.numbers.at(point));
          for (int i = 0; i < deck_.length(); ++i)
            point[i] += sign * (cards_[b][i] - cards_[a][i]) / factor;
        }
      }
      return line;
    };
    add_joins(through, range);
  }

  // The digits of the cards are also those of the linear forms.
  void add_hyperplanes(Range range) {
    const Field field = deck_.field();
    const bool is_projective = deck_.kind == Deck::kProjective;
    for (int form = is_projective ? 0 : 1; form < deck_.size(); ++form) {
      const auto value = [&](const Numbers& card) {
        int sum = 0;
        for (int i = 0; i < deck_.length(); ++i)
          sum = field.add(sum, field.times[cards_[form][i]][card[i]]);
        return is_projective && sum != 0 ? -1 : sum;
      };
      add_by(value, range);
    }
  }

  const Deck& deck_;
  const std::vector<Numbers>& cards_;
  int64_t spent_ = 0;
};

}  // namespace checker
