// Patterns: the kinds of small hand that games look for and caps avoid.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "deck/deck.hpp"

namespace isodeck {

// Distinct cards, in any order.
using CardRefs = std::span<const Card* const>;

// Gets the ascending positions in the hand of a match's cards; returns false to end the search.
using MatchVisitor = std::function<bool(std::span<const int>)>;

// One named pattern on one deck.
class Rule {
 public:
  virtual ~Rule() = default;

  // Text that parses back to this rule.
  virtual std::string name() const = 0;
  // The number of cards in a match.
  virtual int size() const = 0;
  virtual bool matches(CardRefs cards) const = 0;
  // Whether every wreath map, or every affine map, is known to carry matches to matches.
  virtual bool is_wreath_invariant() const { return false; }
  virtual bool is_affine_invariant() const { return false; }
  // In a match, at most this many attributes show exactly so many different values. The verifier
  // prunes by this; a search must not, or one mistake could both make a bad hand and pass it.
  virtual int most_attributes_with(int /*values*/) const { return kMaxAttributes; }

  // True if all cards of a match but one always determine that one.
  virtual bool is_determined() const { return false; }
  // For a determined rule: the card, if any, that makes a match of size() - 1 cards.
  virtual std::optional<Card> completion(CardRefs /*cards*/) const { return std::nullopt; }
};

using RulePtr = std::shared_ptr<const Rule>;

// A union of rules. Cards that satisfy several of them are one match.
class Pattern {
 public:
  Pattern() = default;
  explicit Pattern(std::vector<RulePtr> rules);

  const std::vector<RulePtr>& rules() const { return rules_; }
  bool empty() const { return rules_.empty(); }
  std::vector<std::string> names() const;
  // The names, joined by " or ".
  std::string name() const;
  // The numbers of cards that a match can have, ascending.
  std::vector<int> sizes() const;
  bool matches(CardRefs cards) const;
  bool matches(const Hand& hand) const;
  bool is_wreath_invariant() const;
  bool is_affine_invariant() const;

 private:
  std::vector<RulePtr> rules_;
};

// Turns the text after `like:` into cards.
using HandParser = std::function<Hand(Deck, std::string_view)>;

// Reads set, stun, soot, quad, a three-card symbol, closer:R or like:HAND.
RulePtr parse_rule(Deck deck, std::string_view text, const HandParser& read_hand = parse_hand);
Pattern parse_pattern(Deck deck, const std::vector<std::string>& texts,
                      const HandParser& read_hand = parse_hand);

}  // namespace isodeck
