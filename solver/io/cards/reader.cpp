// Takes an input through the steps of steps.hpp, as one hand or as a list of them.
#include <algorithm>

#include "core/text.hpp"
#include "io/cards/forms/forms.hpp"
#include "io/cards/paragraphs.hpp"

namespace isodeck {
namespace {

using namespace cards;

constexpr size_t kMostAhead = 1024;
constexpr const char* kBinaryNote = "only two digits occur, but K = 3 was assumed: give --deck";

void require_distinct(const ReadHand& hand) {
  const std::optional<size_t> repeat = repeated_card(hand.cards);
  if (!repeat) return;
  const size_t first = std::ranges::find(hand.cards, hand.cards[*repeat]) - hand.cards.begin();
  const size_t line = hand.lines[*repeat];
  const bool apart = line != hand.lines[first];
  refuse_input(hand.source, line, "the card {} is repeated ({}): a hand holds each card once{}",
               hand.written(hand.cards[first]),
               apart ? fmt::format("it is on line {} too", hand.lines[first])
                     : fmt::format("cards {} and {}", first + 1, *repeat + 1),
               apart && std::ranges::count(hand.lines, line) > 1
                   ? "; for a hand on each line, give --each"
                   : "");
}

// Whether the text is one hand, or starts a list of hands, with these options.
bool reads_well(std::string_view text, const ReadOptions& options, bool as_list) try {
  constexpr int kEnoughHands = 20;
  Input input(TextFile::of_text(text), options, as_list);
  if (!as_list) return !input.parse_all()[0].cards.empty();
  Paragraphs paragraphs(input);
  int hands = 0;
  for (HandText hand; hands < kEnoughHands && paragraphs.next(hand); ++hands) input.parse(hand);
  return hands > 0;
} catch (const InputError&) {
  return false;
}

// Does the reading. If that fails on an input whose form is unsaid, the error names one that fits.
template <class Read>
auto suggesting_a_form(const Input& input, const Read& read) try {
  return read();
} catch (const InputError& error) {
  const std::optional<Deck> deck = input.options().deck;
  for (const HandForm form :
       {HandForm::kGraph6, HandForm::kAdjacency, HandForm::kBlocks, HandForm::kGrid}) {
    const std::string option = fmt::format("--as {}", form_name(form));
    if (input.options().form != HandForm::kUnsaid ||
        std::string_view(error.what()).find(option) != option.npos)
      break;
    const ReadOptions options{
        .deck = deck,
        .form = form,
        .parting = form == HandForm::kBlocks ? Parting::kLines : Parting::kUnsaid};
    if (reads_well(input.opening(), {.deck = deck, .form = form}, false) ||
        reads_well(input.opening(), options, true))
      throw InputError("{}; the text fits {}", error.what(), option);
  }
  throw;
}

}  // namespace

ReadHand read_hand(const std::string& argument, const ReadOptions& options) {
  Input input(argument, options, false);
  ReadHand hand = suggesting_a_form(input, [&] {
    std::vector<ReadHand> hands = input.parse_all();
    if (hands.size() > 1)
      refuse_several(input.name(), hands[1].lines.empty() ? 0 : hands[1].lines[0]);
    require_distinct(hands[0]);
    return std::move(hands[0]);
  });
  const size_t size = hand.cards.size();
  if (options.single_card && size != 1)
    throw InputError("{} must be one card, not {}", in_quotes(argument), size);
  std::vector<std::string> notes = input.take_notes();
  if (size == 0 && !trim(argument).empty() && argument != "[]" && hand.form < HandForm::kGraph6)
    notes.emplace_back("found no cards, so this is the empty hand");
  const bool is_of_set = hand.source.empty() && hand.deck.attributes <= Deck{}.attributes;
  if (hand.may_be_binary && size > 1 && !is_of_set) notes.emplace_back(kBinaryNote);
  hand.notes.insert(hand.notes.begin(), notes.begin(), notes.end());
  return hand;
}

HandList::HandList(const std::string& argument, const ReadOptions& options)
    : input_(std::make_unique<Input>(argument, options, true)),
      paragraphs_(std::make_unique<Paragraphs>(*input_)) {}
HandList::~HandList() = default;
bool HandList::incomplete() const { return input_->incomplete(); }

// The first hands settle two things for the whole list: where its points or symbols start, and
// whether its lines are hands at all, or only the cards of one.
void HandList::look_ahead() {
  const ReadOptions& options = input_->options();
  bool may_be_cards = options.parting == Parting::kUnsaid;
  // isodeck lists a hand of one card as a bare word.
  bool may_be_own = !options.is_judged && !options.span;
  bool needs_origin = options.origin == Origin::kUnsaid;
  size_t cards = 0;
  size_t bytes = 0;
  ahead_.emplace();
  for (HandText text; (may_be_cards || needs_origin) && ahead_->size() < kMostAhead &&
                      bytes < kMostHandBytes && paragraphs_->next(text);) {
    bytes += ahead_->emplace_back(text).text.size();
    needs_origin = needs_origin && (text.form == HandForm::kBlocks || text.form == HandForm::kGrid);
    may_be_cards = may_be_cards && !text.is_paragraph && !input_->is_whole_hand(text) &&
                   text.form < HandForm::kGraph6 && !trim(text.text).starts_with("[[");
    if (!may_be_cards && !needs_origin) return;
    const auto read = [&](Origin origin) -> std::optional<ReadHand> {
      text.origin = origin;
      try {
        return std::move(input_->parse(text)[0]);
      } catch (const InputError&) {
        return std::nullopt;  // any fault is told when its turn comes
      }
    };
    const std::optional<ReadHand> from_zero =
        read(needs_origin ? Origin::kZero : std::max(origin_, options.origin));
    const std::optional<ReadHand> from_one = needs_origin ? read(Origin::kOne) : from_zero;
    if (!from_zero && !from_one) return;
    if (!from_zero || !from_one) origin_ = from_zero ? Origin::kZero : Origin::kOne;
    needs_origin = needs_origin && origin_ == Origin::kUnsaid;
    const ReadHand& hand = from_zero ? *from_zero : *from_one;
    // One row spans no more than its multiples.
    may_be_cards = may_be_cards && std::ssize(hand.cards) <= (options.span ? hand.deck.values : 1);
    cards += hand.cards.empty() ? 0 : 1;
    may_be_own = may_be_own &&
                 (hand.cards.empty() || (text.form != HandForm::kBlocks &&
                                         text.text.find_first_of(" \t,;([") == text.text.npos));
  }
  if (!may_be_cards || may_be_own || cards < 2) return;
  refuse_input(
      input_->name(), ahead_->front().line,
      "each line has one card, so each could be a hand, or a part of one: give --lines, or "
      "--paragraphs for hands that end at a blank line or with the input");
}

bool HandList::next(HandText& hand) {
  suggesting_a_form(*input_, [&] {
    if (!ahead_) look_ahead();
    ended_ = ahead_->empty() && !paragraphs_->next(hand);
  });
  if (ended_) return false;
  if (!ahead_->empty()) {
    hand = std::move(ahead_->front());
    ahead_->pop_front();
  } else if (origin_ == Origin::kUnsaid && hand.origin == Origin::kUnsaid) {
    origin_ = usual_origin(hand.form);  // as the hands so far were read
  }
  if (origin_ != Origin::kUnsaid) hand.origin = origin_;
  ++taken_;
  return true;
}

std::vector<ReadHand> HandList::parse(const HandText& hand) const {
  std::vector<ReadHand> hands = suggesting_a_form(*input_, [&] {
    std::vector<ReadHand> read = input_->parse(hand);
    std::ranges::for_each(read, require_distinct);
    return read;
  });
  if (may_be_binary_ && !hands[0].cards.empty() && !hands[0].may_be_binary) may_be_binary_ = false;
  return hands;
}

void HandList::parse(const HandText& hand, std::vector<ReadHand>& hands) const {
  hands.resize(1);
  if (!input_->may_be_plain(hand) || !read_plain_line(hand, hands[0])) {
    hands = parse(hand);
    return;
  }
  hands[0].source = input_->name();
  if (may_be_binary_ && !hands[0].may_be_binary) may_be_binary_ = false;
}

std::vector<std::string> HandList::take_notes() {
  std::vector<std::string> notes = input_->take_notes();
  if (ended_ && taken_ == 0) notes.emplace_back("found no hands");
  if (ended_ && taken_ > 1 && !input_->options().deck && may_be_binary_.exchange(false))
    notes.emplace_back(kBinaryNote);
  return notes;
}

}  // namespace isodeck
