#include "subjects/caps/search/shape.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/text.hpp"
#include "deck/dense_deck.hpp"

namespace isodeck::caps {
namespace {

Hand triple_with_symbol(Deck deck, std::string_view symbol) {
  const std::vector<Card> columns{{0, 0, 0}, {0, 0, 1}, {0, 1, 0}, {1, 0, 0}};
  Hand triple{Card(deck.attributes, 0), Card(deck.attributes, 1), Card(deck.attributes, 2)};
  const auto counts = split_words(symbol, ";,");
  int attribute = 0;
  for (size_t kind = 0; kind < columns.size(); ++kind) {
    for (int64_t left = *to_integer(counts[kind]); left > 0; --left, ++attribute) {
      for (int row = 0; row < 3; ++row) triple[row][attribute] = columns[kind][row];
    }
  }
  return triple;
}

// A match has only so many columns with at most v values, so a box that limits one more attribute
// than that to v values holds none. Narrows `widths` by the roomiest such box.
void narrow_box(Deck deck, const std::vector<int>& quotas, std::vector<int>& widths) {
  int best_width = 1;
  int best_count = deck.attributes;
  int count = 1;
  const auto loss = [&](int width, int attributes) {
    return attributes * std::log(static_cast<double>(deck.values) / width);
  };
  for (int width = 1; width < deck.values && width < quotas.size(); ++width) {
    count += quotas[width];
    if (count <= deck.attributes && loss(width, count) < loss(best_width, best_count)) {
      best_width = width;
      best_count = count;
    }
  }
  for (int a = 0; a < best_count; ++a) widths[a] = std::min(widths[a], best_width);
}

}  // namespace

Hand model_match(Deck deck, const Rule& rule) {
  const std::string name = rule.name();
  if (name.starts_with("like:")) return parse_hand(deck, name.substr(5));
  if (name == "soot") return triple_with_symbol(deck, "0;0,1,2");
  return name.find(';') == std::string::npos ? Hand() : triple_with_symbol(deck, name);
}

std::vector<int> column_quotas(Deck deck, const Rule& rule) {
  const std::string name = rule.name();
  std::vector<int> quotas(rule.size() + 1);
  if (const Hand model = model_match(deck, rule); !model.empty()) {
    for (int a = 0; a < deck.attributes; ++a) {
      std::set<Digit> values;
      for (const Card& card : model) values.insert(card[a]);
      ++quotas[values.size()];
    }
    return quotas;
  }
  quotas[1] = deck.attributes - 1;  // the cards of a match differ somewhere
  if (name == "set") {
    quotas[deck.values] = deck.attributes;
  } else if (name == "stun") {
    quotas = {0, 0, deck.attributes, 0};
  } else if (name.starts_with("closer:")) {
    quotas[2] = static_cast<int>(*to_integer(name.substr(7))) - 1;
  } else {
    std::fill(quotas.begin() + 2, quotas.end(), deck.attributes);
  }
  return quotas;
}

Hand free_box(Deck deck, const Pattern& pattern) {
  std::vector<int> widths(deck.attributes, deck.values);
  for (const RulePtr& rule : pattern.rules()) narrow_box(deck, column_quotas(deck, *rule), widths);
  const DenseDeck dense(deck);
  Hand box;
  for (int index = 0; index < dense.size(); ++index) {
    int a = 0;
    while (a < deck.attributes && dense.digit(index, a) < widths[a]) ++a;
    if (a == deck.attributes) box.push_back(dense.card(index));
  }
  return box;
}

}  // namespace isodeck::caps
