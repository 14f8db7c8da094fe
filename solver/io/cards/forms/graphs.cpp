// Graphs in graph6 and sparse6. Those have no digits, spaces, commas or quotes, so a graph is told
// from the other cells of a table by its spelling alone.
#include <algorithm>

#include "algebra/graph6.hpp"
#include "core/text.hpp"
#include "io/cards/forms/forms.hpp"

namespace isodeck::cards {
namespace {

bool is_english(std::string_view word) {
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  return word.size() > 1 && is_lower(word[0] | 0x20) &&
         std::ranges::all_of(word.substr(1), is_lower);
}

// Comments, the reports of nauty's tools, and the first and last lines of a LaTeX table.
bool is_no_row(std::string_view line) {
  const auto starts = {"%", "//", ">A ", ">Z ", "\\begin{tabular}", "\\end{tabular}"};
  return line == "\\hline" ||
         std::ranges::any_of(starts, [&](auto start) { return line.starts_with(start); });
}

// Whether a word that is no graph could be one that was cut short, or mistyped. `first` is the
// character that the deck's graphs start with, or else 0.
bool may_be_damaged(std::string_view word, bool is_alone, char first) {
  if (word[0] < '?' || names_graphs(word)) return false;
  const bool is_small = word[0] < 'a';  // its graph has at most 33 vertices
  if (is_alone) return word[0] == first || (is_small && !(is_english(word) && word.size() > 4));
  return word.size() > 1 && (first == 0 ? is_small : word[0] == first) && !is_english(word) &&
         word.find_first_of("0123456789") == word.npos;
}

}  // namespace

bool names_graphs(std::string_view cell) {
  const std::string name = lower_case(trim(cell));
  return is_hand_column(name) || name == "g6" || name == "sparse6";
}

GraphLine graphs_in(std::string_view source, const HandText& line, bool has_columns) {
  std::string_view text = trim(std::string_view(line.text).substr(0, line.text.find('#')));
  for (const std::string_view mark : {"\ufeff", ">>graph6<<", ">>sparse6<<"}) {
    if (text.starts_with(mark)) text.remove_prefix(mark.size());
  }
  if (graph6_order(text) > 2 || text == "[]") return {{text}};
  GraphLine found;
  if (is_no_row(text)) return found;
  // Spreadsheets and web pages add no-break spaces, whose two bytes are in no graph.
  const std::vector<std::string_view> words = split_words(text, " \t,;&\"'\u00a0");
  const char first = line.deck ? to_graph6(std::min(line.deck->attributes, 63), {})[0] : '\0';
  std::string_view damaged;
  bool has_prose = false;
  for (const std::string_view word : words) {
    if (word == "|" || word == "\\\\" || word == "[" || word == "]") continue;
    const std::optional<int> order = graph6_order(word);
    const bool is_of_deck = line.deck && order == line.deck->attributes;
    if (is_of_deck ||
        (order > 2 && (words.size() == 1 || !is_english(word) || (has_columns && !line.deck)))) {
      found.graphs.push_back(word);
      continue;
    }
    found.has_text = true;
    has_prose = has_prose || is_english(word);
    if (may_be_damaged(word, words.size() == 1, first)) damaged = word;
  }
  if (!damaged.empty() && (!has_columns || found.graphs.empty())) {
    refuse_input(source, line.line,
                 "{} is no graph in graph6: it is cut short, too long, or has a wrong character; "
                 "if the line is a heading, start it with #",
                 in_quotes(damaged));
  }
  // The word Graphs is a graph on 8 vertices.
  if (has_prose && text.find_first_of(",;&|\t") == text.npos && text.find("  ") == text.npos &&
      std::ranges::any_of(found.graphs, is_english)) {
    refuse_input(source, line.line,
                 "{} could be a heading, or hold a graph: give --header or start the line with #, "
                 "or else put the graph on a line of its own",
                 in_quotes(text));
  }
  return found;
}

ReadHand read_graph6(std::string_view source, const HandText& entry) {
  if (entry.text == "[]")
    return {.deck = entry.deck.value_or(Deck{}), .source = std::string(source)};
  const std::optional<int> order = graph6_order(entry.text);
  if (!order)
    refuse_input(source, entry.line, "{} is no graph in graph6 or sparse6", in_quotes(entry.text));
  if (entry.deck ? *order != entry.deck->attributes : *order < 3 || *order > kMostHandAttributes) {
    refuse_input(
        source, entry.line, "{} is a graph on {} vertices, but {}", in_quotes(entry.text), *order,
        entry.deck ? fmt::format("those of {} have {}", entry.deck->name(), entry.deck->attributes)
                   : fmt::format("3 to {} are allowed", kMostHandAttributes));
  }
  const std::optional<std::vector<Edge>> edges = graph6_edges(entry.text);
  if (!edges)
    refuse_input(source, entry.line, "{} has a loop or a repeated edge, which a hand cannot have",
                 in_quotes(entry.text));
  if (edges->size() * *order > kMostHandDigits) {
    refuse_input(source, entry.line,
                 "the graph has {} edges, but on {} vertices at most {} are allowed", edges->size(),
                 *order, kMostHandDigits / *order);
  }
  ReadHand hand{.deck = entry.deck ? *entry.deck : parse_deck(fmt::format("weight:{},2", *order)),
                .cards = Hand(edges->size(), Card(*order)),
                .lines = std::vector<size_t>(edges->size(), entry.line),
                .source = std::string(source),
                .form = HandForm::kGraph6};
  for (size_t i = 0; i < edges->size(); ++i)
    hand.cards[i][(*edges)[i].first] = hand.cards[i][(*edges)[i].second] = 1;
  return hand;
}

}  // namespace isodeck::cards
