#include "deck/patterns/motifs.hpp"

#include <algorithm>
#include <bit>

#include "core/error.hpp"

namespace isodeck {
namespace {

class SetMotif final : public Motif {
 public:
  explicit SetMotif(Deck deck) : deck_(deck) {}
  std::string name() const override { return "set"; }
  int size() const override { return deck_.values; }
  Law law() const override { return Law::kAlikeOrDifferent; }
  bool is_wreath_invariant() const override { return true; }
  bool is_affine_invariant() const override { return deck_.values == 3 || deck_.attributes == 1; }
  int most_attributes_with(int values) const override {
    return values == 1 || values == deck_.values ? deck_.attributes : 0;
  }
  bool is_determined() const override { return true; }

  bool matches(CardRefs cards) const override {
    for (int a = 0; a < deck_.attributes; ++a) {
      if (!alike_or_different(cards, a)) return false;
    }
    return true;
  }

  std::optional<Card> completion(CardRefs cards) const override {
    Card last = *cards[0];
    for (int a = 0; a < deck_.attributes; ++a) {
      if (!alike_or_different(cards, a)) return std::nullopt;
      if ((*cards[0])[a] == (*cards[1])[a]) continue;
      int64_t missing = int64_t{deck_.values} * (deck_.values - 1) / 2;
      for (const Card* card : cards) missing -= (*card)[a];
      last[a] = static_cast<Digit>(missing);
    }
    return last;
  }

 private:
  static bool alike_or_different(CardRefs cards, int a) {
    const bool alike = (*cards[0])[a] == (*cards[1])[a];
    for (size_t i = 2; i < cards.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        if (((*cards[i])[a] == (*cards[j])[a]) != alike) return false;
      }
    }
    return true;
  }

  Deck deck_;
};

class QuadMotif final : public Motif {
 public:
  explicit QuadMotif(Deck deck) : deck_(deck) {}
  std::string name() const override { return "quad"; }
  int size() const override { return 4; }
  Law law() const override { return Law::kXorToZero; }
  int usual_deal() const override { return 9; }
  bool is_wreath_invariant() const override { return deck_.values <= 4; }
  bool is_affine_invariant() const override { return true; }
  bool is_kept_by_kind(GroupKind kind) const override { return kind == GroupKind::kAttributes; }
  bool is_determined() const override { return true; }

  bool matches(CardRefs cards) const override {
    for (int a = 0; a < deck_.attributes; ++a) {
      if (((*cards[0])[a] ^ (*cards[1])[a] ^ (*cards[2])[a]) != (*cards[3])[a]) return false;
    }
    return true;
  }

  std::optional<Card> completion(CardRefs cards) const override {
    Card last = *cards[0];
    for (int a = 0; a < deck_.attributes; ++a) last[a] ^= (*cards[1])[a] ^ (*cards[2])[a];
    return last;
  }

 private:
  Deck deck_;
};

class StunMotif final : public Motif {
 public:
  std::string name() const override { return "stun"; }
  int size() const override { return 3; }
  int usual_deal() const override { return 9; }
  bool is_wreath_invariant() const override { return true; }
  int most_attributes_with(int values) const override { return values == 2 ? kMaxAttributes : 0; }
  bool matches(CardRefs cards) const override {
    const auto [all, p1, p2, p3] = triple_symbol(*cards[0], *cards[1], *cards[2]);
    return p1 + p2 + p3 == cards[0]->size();
  }
};

class SymbolMotif final : public Motif {
 public:
  SymbolMotif(const TripleSymbol& symbol, int unshared, std::string name)
      : symbol_(symbol), unshared_(unshared), name_(std::move(name)) {}
  std::string name() const override { return name_; }
  int size() const override { return 3; }
  bool is_wreath_invariant() const override { return true; }
  int most_attributes_with(int values) const override {
    const auto [all, p1, p2, p3] = symbol_;
    if (values == 1) return all;
    return values == 2 ? p1 + p2 + p3 : unshared_;
  }
  bool matches(CardRefs cards) const override {
    return triple_symbol(*cards[0], *cards[1], *cards[2]) == symbol_;
  }

 private:
  TripleSymbol symbol_;
  int unshared_;
  std::string name_;
};

class CloserMotif final : public Motif {
 public:
  explicit CloserMotif(int least_distance) : least_distance_(least_distance) {}
  std::string name() const override { return fmt::format("closer:{}", least_distance_); }
  int size() const override { return 2; }
  bool is_wreath_invariant() const override { return true; }
  int most_attributes_with(int values) const override {
    return values == 2 ? least_distance_ - 1 : kMaxAttributes;
  }
  bool matches(CardRefs cards) const override {
    return distance(*cards[0], *cards[1]) < least_distance_;
  }

 private:
  int least_distance_;
};

void require_attributes(Deck deck, std::string_view pattern) {
  if (deck.has_attributes()) return;
  throw InputError(
      "the pattern {} has no meaning on {}, whose cards have no attributes: use {}orbit:HAND or "
      "file:PATH",
      pattern, deck.name(), deck.is_geometry() ? "collinear, " : "");
}

void require_one_k(Deck deck, std::string_view pattern) {
  require_attributes(deck, pattern);
  if (deck.kind() != DeckKind::kMixed) return;
  throw InputError(
      "the pattern {} has no meaning on {}, which has several K: name another, such as closer:3",
      pattern, deck.name());
}

}  // namespace

TripleSymbol triple_symbol(const Card& a, const Card& b, const Card& c) {
  // Branches here would be taken at random.
  int all = 0;
  int first = 0;
  int second = 0;
  int third = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    first += a[i] == b[i] ? 1 : 0;
    second += a[i] == c[i] ? 1 : 0;
    third += b[i] == c[i] ? 1 : 0;
    all += ((a[i] ^ b[i]) | (a[i] ^ c[i])) == 0 ? 1 : 0;
  }
  const int least = std::min(first, std::min(second, third));
  const int most = std::max(first, std::max(second, third));
  return {all, least - all, first + second + third - least - most - all, most - all};
}

std::string format_symbol(const TripleSymbol& symbol) {
  return fmt::format("{};{},{},{}", symbol[0], symbol[1], symbol[2], symbol[3]);
}

MotifPtr set_motif(Deck deck) {
  require_one_k(deck, "set");
  if (deck.values < 3)
    throw InputError(
        "the pattern set needs K of 3 or more, not {}: a binary deck has quad and closer:R",
        deck.name());
  return std::make_shared<SetMotif>(deck);
}

MotifPtr quad_motif(Deck deck) {
  require_one_k(deck, "quad");
  if (!std::has_single_bit(static_cast<unsigned>(deck.values))) {
    throw InputError("the pattern quad needs K to be a power of two, not {}", deck.name());
  }
  return std::make_shared<QuadMotif>(deck);
}

MotifPtr stun_motif(Deck deck) {
  require_attributes(deck, "stun");
  return std::make_shared<StunMotif>();
}

MotifPtr symbol_motif(Deck deck, const TripleSymbol& symbol, std::string name) {
  require_attributes(deck, name);
  const auto [all, p1, p2, p3] = symbol;
  const int unshared = deck.attributes - all - p1 - p2 - p3;
  const bool cards_differ = all + p3 < deck.attributes;
  if (p1 > p2 || p2 > p3 || unshared < 0 || !cards_differ || (deck.values == 2 && unshared > 0)) {
    throw InputError(
        "no three cards of {} have the symbol {}: t;p1,p2,p3 needs p1 <= p2 <= p3, t + p3 < {}, "
        "and a sum of {} {}",
        deck.name(), format_symbol(symbol), deck.attributes,
        deck.values == 2 ? "exactly" : "at most", deck.attributes);
  }
  return std::make_shared<SymbolMotif>(symbol, unshared, std::move(name));
}

MotifPtr closer_motif(Deck deck, int64_t least_distance) {
  require_attributes(deck, "closer");
  if (least_distance < 1 || least_distance > deck.attributes + 1) {
    throw InputError("closer:{} is not allowed on {}: R runs from 1 to {}", least_distance,
                     deck.name(), deck.attributes + 1);
  }
  return std::make_shared<CloserMotif>(static_cast<int>(least_distance));
}

}  // namespace isodeck
