// `caps verify`.
#include "command/group_argument.hpp"
#include "command/hand_argument.hpp"
#include "command/hand_questions.hpp"
#include "command/limit_arguments.hpp"
#include "command/meet_argument.hpp"
#include "command/pattern_argument.hpp"
#include "core/text.hpp"
#include "subjects/caps/commands.hpp"
#include "verifier/blocks.hpp"
#include "verifier/verify.hpp"

namespace isodeck {
namespace {

template <class Value>
std::string cell_if_known(const std::optional<Value>& value) {
  return value ? to_cell(*value) : "";
}

struct ViolationText {
  std::string cards;
  std::string written;  // as the input has them
  std::string lines;    // empty for cards given in an argument, or in JSON
};

ViolationText violation_text(const ReadHand& hand, const std::vector<int>& positions) {
  std::vector<std::string> cards;
  std::vector<std::string> written;
  std::vector<std::string> lines;
  for (const int position : positions) {
    cards.push_back(format_card(hand.cards[position]));
    written.push_back(hand.written(hand.cards[position]));
    if (!hand.source.empty() && hand.lines[position] > 0)
      lines.push_back(std::to_string(hand.lines[position]));
  }
  return {join(cards, " "), join(written, " "), join(lines, " ")};
}

// The verdict on the pattern and the blocks together.
struct HandVerdict : verifier::Verdict {
  std::string fault;  // in words, if the pattern is avoided but a block has too few or too many
  Hand block;         // that block
};

std::string describe_verdict(const ReadHand& hand, const HandVerdict& verdict,
                             const std::string& pattern, const std::string& demands) {
  const ViolationText violation = violation_text(hand, verdict.violation);
  if (!verdict.valid) return "stopped before a verdict";
  if (!verdict.fault.empty()) return verdict.fault;
  if (!*verdict.valid) {
    return fmt::format(
        "not free of {}: {} is a match{}", pattern, violation.written,
        violation.lines.empty() ? "" : fmt::format(", on lines {}", violation.lines));
  }
  if (verdict.open_card)
    return fmt::format("{}; {} can be added", demands, hand.written(*verdict.open_card));
  return fmt::format("{}; {}", demands,
                     verdict.maximal ? "no card can be added" : "maximality is undecided");
}

std::vector<Column> verdict_columns() {
  using enum ColumnKind;
  return {{"n", kInteger},        {"valid", kBoolean},  {"maximal", kBoolean},
          {"violations", kCount}, {"violation", kHand}, {"lines"}};
}

Row verdict_row(const ReadHand& hand, const HandVerdict& verdict) {
  const ViolationText violation = violation_text(hand, verdict.violation);
  return make_row(hand.cards.size(), cell_if_known(verdict.valid), cell_if_known(verdict.maximal),
                  cell_if_known(verdict.violations),
                  verdict.block.empty() ? violation.cards : to_cell(verdict.block),
                  violation.lines);
}

std::string sampled_caveat() {
  return fmt::format("no card of a sample can be added, but at most {} cards are tried one by one",
                     verifier::kMostCardsTried);
}

// What a hand is checked against.
struct Requirement {
  Requirement(const Arguments& arguments, Deck deck, const Control& control)
      : meets(meet_argument(arguments, deck)),
        pattern(meets.empty() || arguments.given("avoid")
                    ? usual_pattern_argument(arguments, "avoid", deck)
                    : Pattern()),
        within(limit_arguments(arguments, deck, control).within) {}

  // "free of set and with line<=5"
  std::string demands() const {
    std::vector<std::string> parts;
    if (!pattern.empty()) parts.push_back("free of " + pattern.name());
    for (const Meet& meet : meets) parts.push_back("with " + meet.name());
    return join(parts, " and ");
  }

  HandVerdict verify(const ReadHand& hand, const Control& control) const {
    for (size_t i = 0; within && i < hand.cards.size(); ++i) {
      if (std::ranges::count(*within, hand.cards[i]) == 0)
        throw InputError("the card {} is not among those of --within", hand.written(hand.cards[i]));
    }
    HandVerdict verdict{verifier::verify(hand.deck, pattern, hand.cards, control, within)};
    if (!meets.empty() && !verdict.stopped) add_blocks(hand, verdict, control);
    return verdict;
  }

  void add_blocks(const ReadHand& hand, HandVerdict& verdict, const Control& control) const {
    const DenseDeck deck(hand.deck);
    const verifier::BlockVerdict blocks =
        verifier::verify_blocks(meets, deck.indices(hand.cards), deck.size());
    if (verdict.violations) *verdict.violations += blocks.violations;
    if (verdict.valid != true) return;
    verdict.open_card.reset();
    verdict.valid = blocks.violations == 0;
    if (blocks.violations > 0) {
      verdict.block = deck.hand(blocks.block);
      verdict.fault =
          fmt::format("not with {}: the block {} holds {}", blocks.meet->name(),
                      in_quotes(format_hand(verdict.block)), counted(blocks.held, "card"));
    } else {
      verifier::for_each_open_card(hand.deck, pattern, hand.cards, within, control,
                                   [&](const Card& card) {
                                     if (!blocks.is_crowded[deck.index(card)])
                                       verdict.open_card = card;
                                     return !verdict.open_card;
                                   });
    }
    verdict.maximal = blocks.violations == 0 && !verdict.open_card;
  }

  std::vector<Meet> meets;
  Pattern pattern;
  std::optional<Hand> within;
};

Outcome verify_each_hand(const Arguments& arguments, Context& context) {
  std::optional<Requirement> requirement;
  std::atomic<uint64_t> invalid = 0;
  std::atomic<bool> sampled = false;
  const auto columns = [&](Deck deck) {
    requirement.emplace(arguments, deck, context.control);
    return verdict_columns();
  };
  const auto answer = [&](const ReadHand& hand) {
    const HandVerdict verdict = requirement->verify(hand, context.control);
    if (verdict.stopped) throw Stopped();
    if (!*verdict.valid) ++invalid;
    if (!verdict.maximal) sampled = true;
    return verdict_row(hand, verdict);
  };
  ReadOptions options = reader_arguments(arguments);
  options.is_judged = true;
  Outcome outcome = answer_each_hand(arguments.text("hand"), options, context, {columns, answer});
  outcome.summary += fmt::format(", of which {} not {}", invalid.load(), requirement->demands());
  if (outcome.exit != ExitCode::kDone) return outcome;
  if (invalid > 0) outcome.exit = ExitCode::kNo;
  if (sampled) outcome.table.caveat = sampled_caveat();
  return outcome;
}

Outcome run_caps_verify(const Arguments& arguments, Context& context) {
  if (arguments.flag("each")) return verify_each_hand(arguments, context);
  const ReadHand hand = hand_argument(arguments, "hand", context.control);
  const Requirement requirement(arguments, hand.deck, context.control);
  const HandVerdict verdict = requirement.verify(hand, context.control);
  Outcome outcome{
      .table = {.columns = verdict_columns(),
                .rows = {verdict_row(hand, verdict)},
                .deck = hand.deck},
      .summary = fmt::format(
          "{} of {}, {}", counted(hand.cards.size(), "card"), hand.deck.name(),
          describe_verdict(hand, verdict, requirement.pattern.name(), requirement.demands())),
      .params = {{"deck", json_string(hand.deck.name())}}};
  if (verdict.stopped) {
    outcome.mark_stopped("stopped early; an empty cell is undecided");
  } else if (!*verdict.valid) {
    outcome.exit = ExitCode::kNo;
  } else if (!verdict.maximal) {
    outcome.table.caveat = sampled_caveat();
  }
  return outcome;
}

}  // namespace

Command caps_verify_command() {
  return {.name = "caps verify",
          .summary =
              "Check that a hand avoids a pattern or meets blocks, and whether a card can be added",
          .options =
              with_group_options(with_reader_options({hand_option(), avoid_option(), meet_option(),
                                                      each_option(), within_option()}),
                                 "the deck's own; it matters only to orbit:HAND"),
          .examples = {"caps verify \"00 01 10 11\"", "caps verify cap.txt",
                       "caps verify code.txt --deck 2^7 --avoid closer:3",
                       "caps verify \"000 111\" --deck 2^3 --meet 'ball:1>=1'"},
          .run = run_caps_verify};
}

}  // namespace isodeck
