#include "io/cards/input.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "algebra/graph6.hpp"
#include "core/text.hpp"
#include "io/cards/forms/forms.hpp"
#include "io/tables/formats/formats.hpp"
#include "symmetry/groups.hpp"

namespace isodeck::cards {
namespace {

constexpr size_t kMostHeadings = 100;
constexpr size_t kLongestHeading = 1 << 16;

// The hand that the text is, or else one of no cards.
ReadHand hand_if_any(std::string_view text, const ReadOptions& options) try {
  Tokens tokens;
  tokenise(text, tokens);
  Rows rows;
  rows.add(tokens, 0);
  return hands_of(std::move(rows), options)[0];
} catch (const InputError&) {
  return {};
}

bool is_least_card(Deck deck, const Card& card) {
  Card least(deck.attributes);
  if (deck.size().fits_slong_p()) deck.spell(0, least);
  return card == least;
}

bool names_file(const std::string& argument, const ReadOptions& options) {
  if (argument == "-") return true;
  const bool is_cards = options.form == HandForm::kGraph6
                            ? graph6_order(argument).has_value()
                            : !hand_if_any(argument, options).cards.empty();
  std::error_code ignored;
  if (std::filesystem::exists(argument, ignored)) {
    if (argument.find('/') != argument.npos || !is_cards) return true;
    if (std::filesystem::is_directory(argument, ignored)) return false;
    throw InputError(
        "{0} is both a file and cards: write ./{1} for the file, or '{1},' for the cards",
        in_quotes(argument), argument);
  }
  const size_t point = argument.rfind('.');
  const bool has_ending = point != argument.npos && char_digit(argument[point + 1]) > 9;
  const bool is_name = argument.find_first_of(" \t,;") == argument.npos
                           ? has_ending || (!argument.empty() && !is_digits(argument.substr(0, 1)))
                           : has_ending && options.form != HandForm::kGrid;
  const bool is_graph = options.deck && graph6_order(argument) == options.deck->attributes;
  return is_name && !is_cards && !is_graph && argument.find_first_of("\n([{") == argument.npos;
}

// In a header, an empty first cell stands over the numbers of the rows.
bool has_empty_first_cell(std::string_view line) {
  const size_t first = line.find_first_not_of(" \"");
  return first != line.npos && first == line.find_first_of(",;\t");
}

// pandas heads the columns of a table 0,1,2 and so on, and a matrix may have 1,2,3. This gives how
// many there are, or else 0.
int64_t counted_columns(std::string_view line, HandForm form) {
  if (line.size() > kLongestHeading || line.find_first_of(",;\t") == line.npos) return 0;
  const std::vector<std::string_view> cells = split_words(line, ",;\t\"");
  int64_t next = cells.size() > 1 && form >= HandForm::kAdjacency && cells[0] == "1" ? 1 : 0;
  const auto is_next = [&](std::string_view cell) { return to_integer(trim(cell)) == next++; };
  return cells.size() > 1 && std::ranges::all_of(cells, is_next) ? std::ssize(cells) : 0;
}

bool starts_json(std::string_view text) {
  const size_t brace = text.find_first_not_of("[ \t");
  if (brace == text.npos || text[brace] != '{') return false;
  const std::string_view rest = trim(text.substr(brace + 1));
  return rest.empty() ? text.size() < 8 : rest[0] == '"';
}

bool is_signs(std::string_view line) { return line.find_first_not_of("+-") == line.npos; }

ReadOptions with_form_of_file(ReadOptions options, const std::string& name) {
  const std::string lower = lower_case(name);
  if (options.form == HandForm::kUnsaid && (lower.ends_with(".g6") || lower.ends_with(".s6")))
    options.form = HandForm::kGraph6;
  if (options.deck) require_form_suits(options.form, *options.deck, "--as");
  return options;
}

}  // namespace

Input::Input(TextFile file, const ReadOptions& options, bool is_list)
    : file_(std::move(file)), given_(with_form_of_file(options, file_.name())), is_list_(is_list) {}

Input::Input(const std::string& argument, const ReadOptions& options, bool is_list)
    : Input(names_file(argument, options) ? TextFile(argument) : TextFile::of_text(argument),
            options, is_list) {
  if (file_.name().empty()) argument_ = argument.substr(0, kLongestHeading) + '\n';
}

std::string_view Input::opening() const {
  const std::string_view text = file_.name().empty() ? argument_ : file_.opening();
  return text.size() < kLongestHeading / 4 ? text : text.substr(0, text.rfind('\n'));
}

bool Input::next(HandText& entry) {
  for (std::string line; waiting_.empty() && !ended_; line.clear()) {
    ended_ = !file_.read_line(line);
    if (is_list_ && !has_entries_) settle_first_blank(line);
    if (!ended_)
      take(
          {std::move(line), file_.line_number(), deck_, form_, given_.origin, false, after_blank_});
  }
  if (waiting_.empty()) {
    if (place_ != kOutside && place_ != kAfterEnd) refuse_input(name(), 0, "the list is cut short");
    if (!has_entries_ && !headings_.empty() && !header_.known) refuse_headings();
    return false;
  }
  entry = std::move(waiting_.front());
  waiting_.pop_front();
  after_blank_ = false;
  has_entries_ = true;
  return true;
}

// isodeck's table format writes the empty hand as an empty line. It comes first, or straight after
// the header, and is followed by the hand of one card or by the whole deck.
void Input::settle_first_blank(const std::string& line) {
  if (form_ > HandForm::kDigits || given_.parting == Parting::kParagraphs || given_.span) return;
  const size_t number = file_.line_number() + (ended_ ? 1 : 0);
  const size_t first = header_.of_hands ? headings_.back().line + 1 : 1;
  if (line.empty() && !ended_ && number == first) empty_hand_line_ = number;
  if (empty_hand_line_ == 0 || number != empty_hand_line_ + 1) return;
  const ReadHand hand = hand_if_any(line, given_);
  const bool least =
      hand.cards.size() == 1 && (header_.of_hands || is_least_card(hand.deck, hand.cards[0]));
  if (least || hand.cards.size() == hand.deck.size() || ended_) {
    waiting_.push_back({"[]", empty_hand_line_, deck_, form_});
  } else if (!hand.cards.empty()) {
    notes_.push_back(
        fmt::format("skipped the empty line {}; the empty hand is []", empty_hand_line_));
  }
}

void Input::take(HandText entry) {
  const std::string_view text = trim(entry.text);
  const auto is_plain = [](char c) { return c == ' ' || (c >= '0' && c <= '9'); };
  if (started_ && place_ == kOutside && header_.chosen.empty() && form_ != HandForm::kGraph6 &&
      is_digits(text.substr(0, 1)) && std::ranges::all_of(text, is_plain)) {
    return waiting_.push_back(std::move(entry));
  }
  // Under a header of hands, a row of one empty cell is the empty hand.
  const bool may_be_empty = header_.of_hands && header_.chosen.empty();
  if (text.find_first_not_of(may_be_empty ? " \t,;" : " \t,;\"") == text.npos) {
    after_blank_ = true;
    return;
  }
  // Among rows of signs, one of the wrong length is a fault, and no rule.
  const bool is_faulty_signs = is_in_signs_ && is_signs(text);
  if (take_mark(text) || (!is_faulty_signs && is_rule(text, deck_))) return;
  if (form_ > HandForm::kDigits) entry.text = without_escapes(entry.text);
  if (form_ == HandForm::kGraph6 && !starts_json(entry.text)) return take_graphs(entry);
  // Spreadsheets head a column of row numbers with #, which is then no comment.
  const std::string_view start = trim(entry.text);
  const bool numbered = start.size() > 2 && start[0] == '#' && start.find_first_of(",;\t") == 1;
  if (!started_ && numbered && std::ranges::count(start, start[1]) > 1 && start[2] > '9')
    entry.text.replace(0, 1, "no");
  // Magma lists a design's points above its blocks, and NetworkX an edge's data after its ends.
  if (form_ == HandForm::kBlocks && !started_ && entry.text.starts_with("Points: {@"))
    return complete(entry);
  if (form_ == HandForm::kBlocks && entry.text.ends_with(" {}") &&
      is_digits(entry.text.substr(0, 1)))
    entry.text.erase(entry.text.rfind(' '));
  if (!started_ && !header_.chosen.empty()) complete(entry);
  tokenise(entry.text, tokens_);
  const auto is_content = [&](const Token& token) {
    return token.kind == Token::kWord || token.kind == Token::kOpen ||
           token.kind == Token::kClose ||
           (may_be_empty &&
            (token.kind == Token::kQuote || token.mark == '|' || token.mark == '\\'));
  };
  if (std::ranges::none_of(tokens_, is_content) || (!started_ && take_heading(entry))) return;
  if (place_ == kAfterEnd)
    refuse_input(name(), entry.line, "{} comes after END", in_quotes(entry.text));
  complete(entry);
  if (const auto json = read_json(name(), entry, given_.take)) return take_json(*json, entry.line);
  if (!deck_ && form_ >= HandForm::kBlocks) require_form_suits(form_, Deck{}, "--as");
  if (!counting_row_.empty() && entry.line != first_line_) {
    refuse_input(name(), first_line_,
                 "{} could be a card, or the labels of the columns: give --no-header or --header",
                 in_quotes(counting_row_));
  }
  expand_ranges(name(), entry);
  if (form_ == HandForm::kGrid && header_.chosen.empty()) mark_empty_cells(entry);
  if (is_list_ && entry.line == first_line_) header_.choose_by_content({&entry, 1});
  waiting_.push_back(std::move(entry));
}

// Lines that say something of the input itself.
bool Input::take_mark(std::string_view text) {
  if (text == kGapFirstLine || text.starts_with(kPaperFirstWords)) {
    refuse_input(name(), file_.line_number(),
                 "output for GAP or for a paper is not read back: use another format, such as csv");
  }
  const auto marks = {
      "# incomplete: ", "incomplete: ", "\\par incomplete: ", "\"complete\": false"};
  if (std::ranges::any_of(marks, [&](auto mark) { return text.starts_with(mark); })) {
    incomplete_ = true;
  } else if (place_ == kAfterRows) {
    if (text == "}") place_ = kOutside;
  } else if (place_ != kOutside && (text == "]" || text == "]," || text == "];")) {
    place_ = place_ == kInRows ? kAfterRows : kOutside;
  } else if (is_list_ && !started_ && place_ == kOutside && text == "[") {
    place_ = kInList;
  } else if (!started_ && (text == "$BASE=16" || text == "$BASE=10")) {
    form_ = text.back() == '6' ? HandForm::kHex : HandForm::kIntegers;
  } else if (started_ && !headings_.empty() && text.size() < kLongestHeading &&
             split_words(text, " \t,;\"") == std::vector<std::string_view>{"END"}) {
    place_ = kAfterEnd;  // of Orbiter's tables
  } else {
    return false;
  }
  return true;
}

void Input::take_graphs(const HandText& entry) {
  const bool is_said = std::exchange(wants_labels_, false);
  const GraphLine line =
      is_said ? GraphLine{.has_text = true} : graphs_in(name(), entry, !headings_.empty());
  if (line.graphs.empty() && line.has_text) {
    if (started_ || (header_.known && given_.first_row != FirstRow::kLabels) ||
        headings_.size() == kMostHeadings)
      refuse_input(name(), entry.line, "{} is no graph in graph6 or sparse6",
                   in_quotes(entry.text));
    headings_.push_back({entry.text, entry.line});
    // A title may have the word graph in it too, but a header has it alone in a cell.
    header_.known = std::ranges::any_of(split_words(entry.text, "\t,;|&\"\\"), names_graphs) ||
                    (entry.text.find("  ") != entry.text.npos &&
                     std::ranges::any_of(split_words(entry.text), names_graphs));
    if (!is_said && !header_.known) note_heading(headings_.back());
  }
  for (const std::string_view graph : line.graphs) {
    waiting_.push_back({std::string(graph), entry.line, deck_, form_});
    started_ = true;
  }
}

void Input::take_json(const JsonHands& json, size_t line) {
  incomplete_ = incomplete_ || json.incomplete;
  has_json_cards_ = has_json_cards_ || json.are_cards;
  if (!deck_ && !json.deck.empty()) deck_ = parse_deck(json.deck);
  if (json.form != HandForm::kUnsaid) form_ = json.form;
  if (!group_.empty() && deck_) group_ = default_group(*deck_);
  if (!group_.empty() && !json.group.empty() && json.group != group_) {
    notes_.push_back(fmt::format(
        "the input is of the {0} group, but the answer is not: give --group {0}", json.group));
    group_.clear();
  }
  for (const std::string& hand : json.hands)
    waiting_.push_back({hand, line, deck_, form_, given_.origin, true});
}

bool Input::may_be_heading(const HandText& entry) const {
  thread_local Tokens tokens;
  tokenise(entry.text, tokens);
  return entry.text.size() < kLongestHeading && is_heading(entry, tokens);
}

bool Input::take_heading(const HandText& entry) {
  const bool under_header =
      header_.known && (header_.of_hands || !header_.chosen.empty()) && header_.fits(tokens_);
  const bool is_said = std::exchange(wants_labels_, false);
  const bool is_open = !under_header && given_.first_row != FirstRow::kCards;
  const Deck deck = deck_.value_or(Deck{});
  const bool is_of_digits = form_ <= HandForm::kDigits && deck.kind() != DeckKind::kPoints;
  const int64_t count = is_open ? counted_columns(entry.text, form_) : 0;
  const bool is_over_numbers = count > 0 && has_empty_first_cell(entry.text) &&
                               (form_ != HandForm::kGrid || count == deck.values_of(1));
  const bool is_no_card = count > deck.values && (is_of_digits || form_ == HandForm::kAdjacency);
  if (is_said || is_over_numbers || is_no_card ||
      (is_open && !header_.heads(tokens_) && may_be_heading(entry))) {
    if (headings_.size() == kMostHeadings) refuse_headings();
    header_ = Header(entry.text, tokens_, given_.take);
    const bool is_labels = is_said || (header_.known && header_.separator != ' ');
    headings_.push_back({entry.text, entry.line, is_labels ? LeftOut::kNames : LeftOut::kHeading});
    return true;
  }
  if (count > 0 && is_of_digits && headings_.empty()) counting_row_ = entry.text;
  start_cards(entry);
  return false;
}

void Input::note_heading(const LeftOut& heading) {
  notes_.push_back(
      fmt::format("took line {}, {}, for a heading", heading.line, in_quotes(heading.text)));
}

void Input::start_cards(const HandText& entry) {
  started_ = true;
  first_line_ = entry.line;
  is_in_signs_ = is_signs(trim(entry.text));
  if (!given_.take.empty() && !header_.is_taken && !outer_header_.is_taken &&
      !starts_json(entry.text) && trim(entry.text) != "[")
    refuse_input(name(), entry.line, "no header above this line has the column {} of --take",
                 in_quotes(given_.take));
  if (header_.chosen.empty() && !outer_header_.chosen.empty()) header_ = outer_header_;
  if (!header_.fits(tokens_)) {
    const size_t attributes = std::exchange(header_, {}).attributes;
    header_.attributes = attributes;
    if (!headings_.empty() && given_.first_row != FirstRow::kLabels)
      headings_.back().kind = LeftOut::kHeading;
  } else if (!headings_.empty() && has_empty_first_cell(headings_.back().text) &&
             !has_empty_first_cell(entry.text) &&
             counted_columns(headings_.back().text, form_) > 0) {
    headings_.back().kind = LeftOut::kNames;
  }
  for (const LeftOut& heading : headings_) {
    if (heading.kind == LeftOut::kHeading && !(header_.known && &heading == &headings_.back()))
      note_heading(heading);
  }
  if (!std::ranges::is_sorted(header_.chosen))
    notes_.emplace_back("put the columns in the deck's order, by their names");
}

// Adds the lines up to the end of a quoted cell or of the brackets. The rows of isodeck's JSON may
// be too many to hold, so they are taken one by one.
void Input::complete(HandText& entry) {
  const bool has_cells = !header_.chosen.empty();
  const bool is_table = has_cells || (header_.separator != ' ' && header_.attributes > 1);
  int depth = 0;
  bool in_cell = false;
  for (std::string line = entry.text; entry.text.size() <= kMostHandBytes;
       entry.text += "\n" + line) {
    const std::string rest = in_cell ? '"' + line : "";
    in_cell = !tokenise(in_cell ? rest : line, tokens_) && is_table;
    for (const Token& token : tokens_)
      depth += token.quoted ? 0 : (token.kind == Token::kOpen) - (token.kind == Token::kClose);
    if (line == "  \"rows\": [" && depth == 2 && entry.text.starts_with("{\n  \"format\"")) {
      place_ = kInRows;
      entry.text += "]}";
      return;
    }
    if (!in_cell && (depth <= 0 || has_cells)) return;
    if (file_.read_line(line)) continue;
    if (in_cell) refuse_input(name(), entry.line, "a quotation mark is never closed");
    return;
  }
  refuse_input(name(), entry.line, "at most {} bytes are allowed in a hand", kMostHandBytes);
}

void Input::refuse_headings() const {
  refuse_input(
      name(), headings_[0].line, "{} holds no cards, nor do the lines after it{}",
      in_quotes(headings_[0].text),
      form_ > HandForm::kDigits
          ? fmt::format(", as --as {} reads them", form_name(form_))
          : ": write them in digits, such as 0120, or in words; no other letters stand for values");
}

void refuse_several(std::string_view source, size_t line) {
  refuse_input(source, line, "there are several hands: keep one, or give --each");
}

bool Input::may_be_plain(const HandText& entry) const {
  return entry.form <= HandForm::kDigits && entry.origin != Origin::kOne && !entry.is_paragraph &&
         !given_.columns && !given_.span && header_.chosen.empty() && entry.line != first_line_;
}

bool Input::is_whole_hand(const HandText& entry) const {
  return (entry.from_json && !has_json_cards_) || header_.of_hands ||
         entry.form == HandForm::kGraph6;
}

std::vector<ReadHand> Input::parse_entries(std::span<const HandText> entries) const {
  ReadOptions options = given_;
  // One hand is too few to tell by, and all of a list must be read alike.
  options.may_shift = options.may_shift && !is_list_;
  if (!entries.empty())
    std::tie(options.deck, options.form, options.origin) =
        std::tie(entries.back().deck, entries[0].form, entries[0].origin);
  if (options.form == HandForm::kGraph6 && !entries.empty()) {
    if (entries.size() > 1) refuse_several(name(), entries[1].line);
    return {read_graph6(name(), entries[0])};
  }
  // A header that names the cards has said that they are no adjacency matrix.
  if (header_.known && options.form == HandForm::kUnsaid && options.deck &&
      form_suits(HandForm::kAdjacency, *options.deck))
    options.form = HandForm::kDigits;
  Rows rows{name()};
  std::vector<LeftOut> left_out;
  size_t last_label = 0;
  thread_local Tokens cells;
  for (const HandText& entry : entries) {
    tokenise(entry.text, cells);
    if (!entry.from_json && header_.select(rows, entry, cells, left_out) &&
        &entry != entries.data())
      last_label = entry.line;
    if (options.form == HandForm::kBlocks && keep_blocks(rows, entry, cells))
      options.origin = Origin::kOne;
    rows.add(cells, entry.from_json && !is_list_ ? 0 : entry.line);
  }
  // Only a first row that is not under a heading can be one of sizes or of labels.
  if (is_list_ || entries.size() < 2 || entries[0].from_json ||
      given_.first_row == FirstRow::kLabels)
    options.first_row = FirstRow::kCards;
  const size_t words = rows.words.size();
  const bool is_nested = words > 0 && rows.rows[0].list != 0;
  std::vector<ReadHand> hands = hands_of(std::move(rows), options);
  // A label on each line names a card, or else a hand.
  if (last_label != 0 && (is_nested || hands[0].cards.size() > entries.size()) && !options.span &&
      !options.columns && options.form < HandForm::kAdjacency)
    refuse_several(name(), last_label);
  const bool separate_digits = words >= 2 * hands[0].cards.size();
  if (!entries.empty() && entries[0].line == first_line_) {
    left_out.insert(left_out.end(), headings_.begin(), headings_.end());
    if (!is_list_ && !options.deck && !options.columns && separate_digits)
      require_named_attributes(hands[0]);
  }
  for (const LeftOut& text : left_out) refuse_if_card(text, hands[0], separate_digits);
  return hands;
}

// Without --deck, the length of the cards is taken from the rows, and the header must agree.
void Input::require_named_attributes(const ReadHand& hand) const {
  if (header_.attributes < 2 || header_.attributes == hand.deck.attributes) return;
  refuse_input(name(), first_line_,
               "the header names {} columns, but the cards have {} digits, so one could be missing "
               "or extra: mend the file, or give --deck {}",
               header_.attributes, hand.deck.attributes, hand.deck.name());
}

std::vector<ReadHand> Input::parse_all() {
  std::vector<HandText> entries;
  size_t bytes = 0;
  for (HandText entry; next(entry); entries.push_back(std::move(entry))) {
    bytes += entry.text.size() + 1;
    if (given_.parting == Parting::kParagraphs && entry.after_blank && !entries.empty())
      refuse_several(name(), entry.line);
    if (bytes <= kMostHandBytes && entries.size() < kMostHandWords) continue;
    refuse_input(name(), entry.line, "at most {} bytes are allowed in a hand, on at most {} lines",
                 kMostHandBytes, kMostHandWords);
  }
  header_.choose_by_content(entries);
  const auto is_several = [&](const HandText& entry) {
    try {
      return is_whole_hand(entry) && parse(entry)[0].cards.size() > 1;
    } catch (const InputError&) {
      return false;  // it may still be read together with the others
    }
  };
  if (entries.size() > 1 && std::ranges::any_of(entries, is_several))
    refuse_several(name(), entries[1].line);
  std::vector<ReadHand> hands = parse_entries(entries);
  const size_t size = hands[0].cards.size();
  if (entries.size() > 1 && size >= 2 * entries.size() && given_.parting == Parting::kUnsaid &&
      form_ < HandForm::kAdjacency && !given_.in_rows && !given_.columns && !given_.span)
    notes_.emplace_back("read all the lines as one hand; for a hand on each line, give --each");
  return hands;
}

// A paragraph may have headings of its own, and otherwise has this input's columns.
std::vector<ReadHand> Input::parse(const HandText& text) const {
  if (!text.is_paragraph) return parse_entries({&text, 1});
  ReadOptions options = given_;
  std::tie(options.deck, options.form, options.origin) =
      std::tie(text.deck, text.form, text.origin);
  options.may_shift = false;
  options.parting = Parting::kUnsaid;
  if (options.first_row == FirstRow::kLabels) options.first_row = FirstRow::kUnsaid;
  Input input(TextFile::of_text(text.text, name(), text.line), options, false);
  input.outer_header_ = header_;
  std::vector<ReadHand> hands = input.parse_all();
  for (size_t i = 0; text.line == first_line_ && i < headings_.size(); ++i)
    refuse_if_card(headings_[i], hands[0], false);
  return hands;
}

}  // namespace isodeck::cards
