// The steps of the reader of hands. Text becomes tokens; those that hold cards take the shape of
// rows of words; rows become cards. What is left out on the way must not look like a card.
#pragma once

#include <forward_list>
#include <span>

#include "io/cards/reader.hpp"

namespace isodeck::cards {

struct Token {
  // A wrapper is what a call or a command says of itself: np.array, or the {lll} of a tabular.
  enum Kind : char { kWord, kWrapper, kOpen, kClose, kSeparator, kRowEnd, kQuote, kAssign };

  std::string_view text;
  Kind kind = kWord;
  char mark = 0;  // which separator, row end or opening bracket
  bool quoted = false;
};
using Tokens = std::vector<Token>;

// Replaces `tokens` by those of the text, which they point into. False if it ends within quotes.
bool tokenise(std::string_view text, Tokens& tokens);

// A row is what the innermost brackets hold, or else a line. Where it has separators of several
// strengths, as in "0 1, 1 2" or "0,1;1,2", all but the weakest divide it into rows.
struct Rows {
  enum class Gap : uint8_t { kColon, kSpace, kComma, kBar, kLine };
  struct Word {
    std::string_view text;
    size_t line;
    Gap before;
    bool after_empty_cell;
    bool may_end_thousands;
  };
  struct Row {
    uint32_t first, size;
    // The numbers of the brackets round its words, and round the row as a whole; 0 for none.
    uint32_t bracket, list;
  };

  // Adds tokens whose brackets all close. With `line` 0, no line is known.
  void add(const Tokens& tokens, size_t line);
  std::span<const Word> of(const Row& row) const { return {&words[row.first], row.size}; }
  std::string text(const Row& row) const;
  void drop_first_row();

  template <class... Args>
  [[noreturn]] void refuse(size_t line, fmt::format_string<Args...> text, Args&&... args) const {
    refuse_input(source, line, text, std::forward<Args>(args)...);
  }

  std::string_view source;
  std::vector<Word> words;
  std::vector<Row> rows;
  uint32_t brackets = 0;
  std::forward_list<std::string> respelt;  // the text of words that were rewritten as digits
};

// Cards, with the number of the brackets that each was listed in.
struct Listed {
  ReadHand hand;
  std::vector<uint32_t> lists;

  // Throws past the limits.
  void add(const Rows& rows, Card card, size_t line, uint32_t list);
};

// Lists of cards in brackets of their own are hands of their own. Cards may still be repeated.
std::vector<ReadHand> hands_of(Rows rows, ReadOptions options);

// Rewrites field elements and signs as digits. True if the rows are then known to be the cards.
bool respell_elements(Rows& rows, ReadOptions& options);
Listed read_digits(Rows& rows, ReadOptions options);
Listed read_numbers(const Rows& rows, const ReadOptions& options);
Listed read_names(const Rows& rows, const ReadOptions& options);

// The cards are numbered in lexicographic order, from 0.
mpz_class card_number(Deck deck, const Card& card);

// Reads a line of distinct cards in full, in the digits 0 to 9 with single spaces between, as
// read_digits would. False for any other line, which may leave anything in `hand`.
bool read_plain_line(const HandText& line, ReadHand& hand);

// Whether the text is mostly words that describe cards.
bool looks_like_names(std::string_view text);
// Programs that hold numbers as reals write 2011 as 2011.0.
std::string_view without_zero_fraction(std::string_view text);
// Whether it is not empty, and all its characters are digits below `values`.
bool is_digits(std::string_view text, int values = 10);
// Whether a column or a JSON member of this name holds cards.
bool is_hand_column(std::string_view name);

// Whether the line only draws a table. On 2^D it may be cards in signs instead.
bool is_rule(std::string_view line, std::optional<Deck> deck = std::nullopt);
// Writes out GAP's ranges, such as [ 1 .. 4 ] and [ 2, 4 .. 8 ].
void expand_ranges(std::string_view source, HandText& entry);
// A row of a table in Markdown or LaTeX, as it was before isodeck escaped its brackets.
std::string without_escapes(const std::string& line);

// Text that is taken to hold no card.
struct LeftOut {
  enum Kind : uint8_t { kHeading, kLabel, kCell, kNames };  // the last are known to be labels

  std::string text;
  size_t line = 0;
  Kind kind = kHeading;
};

// Which columns of a table hold its cards.
struct Header {
  Header() = default;
  // `take` names the column, unless it is empty.
  Header(std::string_view line, const Tokens& tokens, const std::string& take = "");

  bool fits(const Tokens& tokens) const;
  // Whether the line has a cell for each name and a number in one, and so is a row, however faulty.
  bool heads(const Tokens& tokens) const;
  // Where the names say too little, chooses the columns by what these rows hold.
  void choose_by_content(std::span<const HandText> rows);
  // Cuts a line down to its cards. True if it had a label.
  bool select(const Rows& rows, const HandText& line, Tokens& tokens,
              std::vector<LeftOut>& left_out) const;

  char separator = ' ';
  std::vector<std::string> names;
  std::vector<size_t> chosen;    // if empty, the whole line
  std::optional<size_t> offset;  // of the cards, in a table that is aligned by spaces
  size_t attributes = 0;         // how many it names, if it looks like a row of their names
  bool known = false;            // it names the cards' columns
  bool is_taken = false;         // --take named that column
  bool of_hands = false;         // each row is a whole hand, as in isodeck's own tables
};

// The words among the tokens, in lower case.
std::vector<std::string> words_of(std::span<const Token> tokens);
// Where the cards start in `H := [...]` or `hand: 0120`.
size_t label_end(const Tokens& tokens);
// Whether a cell of the line has a word that cannot be meant as a digit.
bool is_prose(const HandText& line, std::span<const Token> cell);
bool is_heading(const HandText& line, const Tokens& tokens);
// Throws InputError if the text could hold a card of the hand's deck. In a heading, a string of
// digits is none if the hand has `separate_digits`.
void refuse_if_card(const LeftOut& left_out, const ReadHand& hand, bool separate_digits);

struct JsonHands {
  std::vector<std::string> hands;  // each as text
  std::string deck, group;
  HandForm form = HandForm::kUnsaid;
  bool incomplete = false;
  bool are_cards = false;  // they came from members called card
};

// Nothing unless the text is a JSON object or a list of them. `take` is as for a Header.
std::optional<JsonHands> read_json(std::string_view source, const HandText& json,
                                   const std::string& take);

}  // namespace isodeck::cards
