#include "subjects/caps/verifier/verify.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/random.hpp"
#include "deck/dense_deck.hpp"
#include "subjects/caps/verifier/scanner.hpp"

namespace isodeck::caps {
namespace {

class Verifier {
 public:
  Verifier(Deck deck, const Pattern& pattern, const Hand& hand, const Control& control)
      : deck_(deck), rules_(pattern.rules()), hand_(hand), control_(control) {
    for (const RulePtr& rule : rules_) {
      auto scanner = make_sum_scanner(deck, *rule, hand, control);
      scanners_.push_back(scanner ? std::move(scanner)
                                  : make_column_scanner(deck, *rule, hand, control));
    }
  }

  void for_each_violation(const MatchVisitor& visit) {
    for (size_t rule = 0; rule < rules_.size(); ++rule) {
      const auto once = [&](std::span<const int> match) {
        return breaks_earlier_rule(rule, match) || visit(match);
      };
      if (!scanners_[rule]->for_each(once)) return;
    }
  }

  // The first in the deck's order; in a huge deck, any of a sample.
  std::optional<Card> find_open_card() {
    constexpr int kSampledCards = 20'000;
    const std::set<Card> held(hand_.begin(), hand_.end());
    const auto is_open = [&](const Card& card) {
      control_.throw_if_stopped();
      return !held.contains(card) &&
             std::none_of(scanners_.begin(), scanners_.end(),
                          [&](const auto& scanner) { return scanner->closes(card); });
    };
    if (deck_.size() <= kMostCardsTried) {
      const DenseDeck dense(deck_);
      for (int index = 0; index < dense.size(); ++index) {
        if (is_open(dense.card(index))) return dense.card(index);
      }
      return std::nullopt;
    }
    Random random(1);
    Card card(deck_.attributes);
    for (int tries = 0; tries < kSampledCards; ++tries) {
      for (Digit& digit : card) digit = static_cast<Digit>(random.below(deck_.values));
      if (is_open(card)) return card;
    }
    return std::nullopt;
  }

 private:
  bool breaks_earlier_rule(size_t rule, std::span<const int> match) const {
    if (rule == 0) return false;
    std::vector<const Card*> cards;
    for (const int position : match) cards.push_back(&hand_[position]);
    return std::any_of(rules_.begin(), rules_.begin() + rule, [&](const RulePtr& earlier) {
      return earlier->size() == cards.size() && earlier->matches(cards);
    });
  }

  Deck deck_;
  const std::vector<RulePtr>& rules_;
  const Hand& hand_;
  const Control& control_;
  std::vector<std::unique_ptr<Scanner>> scanners_;
};

void count_violations(Verifier& verifier, Verdict& verdict) {
  uint64_t count = 0;
  std::vector<int>& first = verdict.violation;
  verifier.for_each_violation([&](std::span<const int> match) {
    if (count++ == 0 ||
        std::lexicographical_compare(match.begin(), match.end(), first.begin(), first.end())) {
      first.assign(match.begin(), match.end());
      verdict.valid = verdict.maximal = false;
    }
    return true;
  });
  verdict.violations = count;
  verdict.valid = count == 0;
}

}  // namespace

Verdict verify(Deck deck, const Pattern& pattern, const Hand& hand, const Control& control) {
  Verifier verifier(deck, pattern, hand, control);
  Verdict verdict;
  try {
    count_violations(verifier, verdict);
    if (!*verdict.valid) return verdict;
    verdict.open_card = verifier.find_open_card();
    if (verdict.open_card || deck.size() <= kMostCardsTried) verdict.maximal = !verdict.open_card;
  } catch (const Stopped&) {
    verdict.stopped = true;
  }
  return verdict;
}

std::vector<int> find_violation(Deck deck, const Pattern& pattern, const Hand& hand,
                                const Control& control) {
  std::vector<int> found;
  Verifier(deck, pattern, hand, control).for_each_violation([&](std::span<const int> match) {
    found.assign(match.begin(), match.end());
    return false;
  });
  return found;
}

}  // namespace isodeck::caps
