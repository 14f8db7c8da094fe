// A card of weight:V,W as the list of its points: 1 2 4, {1,2,4}, or 124 as books have it.
#include <algorithm>

#include "core/text.hpp"
#include "io/cards/forms/forms.hpp"

namespace isodeck::cards {
namespace {

void require_points(const Rows& rows, const HandText& entry, std::span<const Token> numbers) {
  const int points = entry.deck->attributes;
  if (std::ranges::count(numbers, std::to_string(points), &Token::text) > 0) return;
  rows.refuse(entry.line, "the design is not on the {} points of {}: it says {}", points,
              entry.deck->name(),
              in_quotes({numbers.front().text.begin(), numbers.back().text.end()}));
}

// The members `blocks` of all the records, each in its own brackets.
Tokens blocks_of_records(const Rows& rows, const HandText& entry, const Tokens& tokens) {
  Tokens kept;
  size_t records = 0;
  size_t found = 0;
  int depth = 0;  // within a record that is in no other
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (depth == 0 && token.text == "rec" && i + 1 < tokens.size()) {
      ++records;
      ++i;
      depth = 1;
      continue;
    }
    if (depth == 0 && token.kind == Token::kWord)
      rows.refuse(entry.line, "{} stands outside the records", in_quotes(token.text));
    if (depth > 0) depth += (token.kind == Token::kOpen) - (token.kind == Token::kClose);
    if (depth != 1 || (token.text != "v" && token.text != "blocks")) continue;
    size_t start = i + 1;
    while (start < tokens.size() &&
           (tokens[start].kind == Token::kAssign || tokens[start].mark == '\n'))
      ++start;
    if (start == i + 1 || start == tokens.size()) continue;
    if (token.text == "v") require_points(rows, entry, {&tokens[start], 1});
    if (token.text == "v" || tokens[start].kind != Token::kOpen) continue;
    ++found;
    int inner = 0;
    for (i = start; i < tokens.size(); ++i) {
      kept.push_back(tokens[i]);
      inner += (tokens[i].kind == Token::kOpen) - (tokens[i].kind == Token::kClose);
      if (inner == 0) break;
    }
  }
  if (depth != 0) rows.refuse(entry.line, "the record is cut short");
  if (found != records) rows.refuse(entry.line, "each record needs one member called blocks");
  return kept;
}

// Names of columns, such as a,b,c, are no block if no other point is a letter.
bool starts_with_labels(const Rows& rows) {
  const auto is_letter = [](const Rows::Word& word) { return word.text.back() > '9'; };
  const std::span<const Rows::Word> first = rows.of(rows.rows[0]);
  return rows.rows.size() > 1 && rows.rows[0].bracket == 0 && first.size() > 1 &&
         std::ranges::all_of(
             first, [&](auto& word) { return word.text.size() == 1 && is_letter(word); }) &&
         std::none_of(rows.words.begin() + first.size(), rows.words.end(), is_letter);
}

// isodeck writes [[1,2,3],[1,4,5]], with no spaces.
bool is_as_written(const Rows& rows) {
  return std::ranges::all_of(rows.rows, [](auto& row) { return row.list != 0; }) &&
         std::ranges::all_of(rows.words, [](auto& word) {
           const char before = *(word.text.data() - 1);
           return before == ',' || before == '[';
         });
}

// The points of some blocks, one block after another.
struct BlockPoints {
  std::vector<Symbol> points;
  std::vector<uint32_t> lists;  // for each block, its brackets
};

// In "1,2,4 2,3,5" the commas bind more tightly than the spaces, which is not their way elsewhere.
bool has_tight_commas(const Rows& rows, size_t size) {
  for (size_t i = 0; i < rows.words.size(); ++i) {
    if ((rows.words[i].before == Rows::Gap::kComma) != (i % size != 0)) return false;
  }
  return rows.words.size() % size == 0 && rows.brackets == 0;
}

// The points of a block that is one word: 124, or 1-2-4. None for any other word.
std::vector<std::string_view> points_of_word(std::string_view word, size_t size) {
  if (std::ranges::count(word, '-') + 1 == size) return split(word, '-');
  std::vector<std::string_view> points;
  for (size_t i = 0; word.size() == size && is_digits(word, kMaxWrittenValues) && i < size; ++i)
    points.push_back(word.substr(i, 1));
  return points;
}

BlockPoints points_in_rows(const Rows& rows, Deck deck) {
  const size_t size = deck.shape->weight;
  const auto is_point = [&](const Rows::Word& word) {
    if (word.text.size() == 1) return true;
    return to_real(word.text).value_or(kMaxValues) <= deck.attributes &&
           (word.text[0] != '0' || !is_digits(word.text));
  };
  const auto is_block = [&](const Rows::Word& word) {
    return !points_of_word(word.text, size).empty();
  };
  const bool are_words = size == 1 ? rows.rows.size() == 1
                                   : !std::ranges::all_of(rows.words, is_point) &&
                                         std::ranges::all_of(rows.words, is_block);
  const bool are_tight = !are_words && size > 1 && has_tight_commas(rows, size);
  BlockPoints found{.lists = std::vector<uint32_t>(are_tight ? rows.words.size() / size : 0)};
  for (const Rows::Row& row : rows.rows) {
    if (!are_words && !are_tight && row.size != size) {
      rows.refuse(rows.of(row)[0].line, "{} has {}, but a block of {} has {}{}",
                  in_quotes(rows.text(row)), counted(row.size, "point"), deck.name(), size,
                  rows.rows.size() == size ? "; for a block in each column, give --columns" : "");
    }
    if (!are_tight)
      found.lists.insert(found.lists.end(), are_words ? row.size : 1,
                         are_words ? row.bracket : row.list);
    for (const Rows::Word& word : rows.of(row)) {
      if (!are_words) found.points.push_back({word.text, word.line});
      for (const std::string_view point : points_of_word(word.text, are_words ? size : 0))
        found.points.push_back({point, word.line});
    }
  }
  return found;
}

// Tables of designs have a row for each place in a block, often without spaces.
BlockPoints points_in_columns(const Rows& rows, Deck deck) {
  const size_t size = deck.shape->weight;
  std::vector<std::vector<Symbol>> matrix;
  for (const Rows::Row& row : rows.rows) {
    const bool is_joined = row.size == 1 || rows.rows.size() == 1;
    if (!is_joined) matrix.emplace_back();
    for (const Rows::Word& word : rows.of(row)) {
      if (is_joined) matrix.emplace_back();
      for (size_t i = 0; i < (is_joined ? word.text.size() : 1); ++i)
        matrix.back().push_back({is_joined ? word.text.substr(i, 1) : word.text, word.line});
    }
  }
  if (matrix.size() != size)
    rows.refuse(0, "with --columns, the deck needs {} rows, not {}", size, matrix.size());
  BlockPoints found{.lists = std::vector<uint32_t>(matrix[0].size())};
  for (const std::vector<Symbol>& row : matrix) {
    if (row.size() != matrix[0].size())
      rows.refuse(row[0].line, "the row is not as long as the first");
  }
  for (size_t i = 0; i < matrix[0].size(); ++i) {
    for (const std::vector<Symbol>& row : matrix) found.points.push_back(row[i]);
  }
  return found;
}

}  // namespace

bool keep_blocks(const Rows& rows, const HandText& entry, Tokens& tokens) {
  const auto is_record = [](const Token& token) {
    return token.kind == Token::kWrapper && token.text == "rec";
  };
  if (std::ranges::any_of(tokens, is_record)) {
    tokens = blocks_of_records(rows, entry, tokens);
    return true;
  }
  // BlockDesign(7, [...]) and Design<2, 7 | ...> give the number of points before the blocks.
  if (tokens.size() < 4 || tokens[0].kind != Token::kWrapper || tokens[1].kind != Token::kOpen)
    return false;
  const auto is_bracket = [](const Token& token) {
    return token.kind == Token::kOpen || token.kind == Token::kClose;
  };
  const auto blocks = std::find_if(tokens.begin() + 2, tokens.end(), is_bracket);
  const std::span<const Token> numbers(tokens.begin() + 2, blocks);
  if (blocks == tokens.end() || blocks->kind != Token::kOpen ||
      std::ranges::count(numbers, Token::kWord, &Token::kind) == 0)
    return false;
  require_points(rows, entry, numbers);
  tokens.erase(tokens.begin() + 2, blocks);
  return tokens[1].mark == '<';
}

Listed read_blocks(Rows& rows, const ReadOptions& options) {
  const Deck deck = *options.deck;
  if (options.first_row == FirstRow::kUnsaid && starts_with_labels(rows)) rows.drop_first_row();
  const auto [points, lists] = (options.columns ? points_in_columns : points_in_rows)(rows, deck);
  Listed read{{.deck = deck, .form = HandForm::kBlocks}};
  const std::vector<int> values =
      symbol_values(rows, points, deck.attributes, options, is_as_written(rows), read.hand);
  for (size_t i = 0, next = 0; i < lists.size(); ++i) {
    const size_t line = points[next].line;
    Card card(deck.attributes);
    for (int place = 0; place < deck.shape->weight; ++place, ++next) {
      if (card[values[next]]++ != 0)
        rows.refuse(points[next].line, "the point {} occurs twice in a block",
                    in_quotes(points[next].text));
    }
    read.add(rows, std::move(card), line, lists[i]);
  }
  return read;
}

std::string block_points(const Card& card, int first) {
  std::string text;
  for (size_t point = 0; point < card.size(); ++point) {
    if (card[point] == 1)
      text.append(text.empty() ? "" : ",").append(std::to_string(point + first));
  }
  return text;
}

}  // namespace isodeck::cards
