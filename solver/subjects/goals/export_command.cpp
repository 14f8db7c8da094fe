// `export`. It writes the problem as it was stated, with a variable for each card, and leaves out
// the group. So another solver's answer rests on none of this one's reasoning.
#include <algorithm>

#include "command/pattern_argument.hpp"
#include "core/text.hpp"
#include "deck/blocks/families.hpp"
#include "search/problem/program.hpp"
#include "search/rewrites.hpp"
#include "subjects/goals/commands.hpp"
#include "subjects/goals/goal_request.hpp"
#include "symmetry/general/generated_action.hpp"

namespace isodeck {
namespace {

// Every variable is binary. Those of the cards are x0, x1 and so on.
class LinearProgram {
 public:
  struct Term {
    std::string variable;
    int64_t times = 1;
  };
  using Sum = std::vector<Term>;

  explicit LinearProgram(int cards) {
    for (int card = 0; card < cards; ++card) variables_.push_back({of_card(card)});
  }

  static std::string of_card(int card) { return fmt::format("x{}", card); }
  static Sum of_cards(std::span<const int> cards) {
    Sum sum;
    for (const int card : cards) sum.push_back({of_card(card)});
    return sum;
  }
  std::string new_variable(char letter) {
    return variables_.emplace_back(Term{fmt::format("{}{}", letter, variables_.size())}).variable;
  }
  void add(const Sum& sum, std::string_view sign, const mpz_class& bound) {
    rows_ += fmt::format(" r{}:{} {} {}\n", ++count_, spelled(sum), sign, bound.get_str());
  }

  std::string text(int sense, const Sum& objective) const {
    std::string binaries;
    for (size_t i = 0; i < variables_.size(); ++i)
      binaries += separator(i) + variables_[i].variable;
    return fmt::format("{}\n value:{}\nSubject To\n{}Binary\n{}\nEnd\n",
                       sense > 0 ? "Maximize" : "Minimize", spelled(objective), rows_, binaries);
  }

 private:
  // Some readers take lines of at most 255 characters.
  static const char* separator(size_t index) { return index > 0 && index % 10 == 0 ? "\n " : " "; }
  static std::string spelled(const Sum& sum) {
    std::string text;
    for (size_t i = 0; i < sum.size(); ++i) {
      const auto& [variable, times] = sum[i];
      text +=
          fmt::format("{}{} {}{}", separator(i), times < 0 ? '-' : '+',
                      std::abs(times) == 1 ? "" : fmt::format("{} ", std::abs(times)), variable);
    }
    return sum.empty() ? " 0 x0" : text;
  }

  Sum variables_;
  std::string rows_;
  size_t count_ = 0;
};

// Each match has a variable, which is 1 exactly if the hand holds all its cards.
LinearProgram::Sum add_matches(Deck deck, const Pattern& pattern, LinearProgram& program,
                               const Control& control) {
  const BlockFamilyPtr family = pattern_blocks(deck, pattern, &control);
  LinearProgram::Sum matches;
  for (size_t index = 0; index < family->blocks.size(); ++index) {
    control.throw_if_stopped();
    const std::string match =
        matches.emplace_back(LinearProgram::Term{program.new_variable('m')}).variable;
    LinearProgram::Sum cards = LinearProgram::of_cards(family->blocks[index]);
    for (const LinearProgram::Term& card : cards) program.add({card, {match, -1}}, ">=", 0);
    cards.push_back({match, -1});
    program.add(cards, "<=", cards.size() - 2);
  }
  return matches;
}

// For a maximal hand, a block's own variable can be 1 only if the block is full. Each card that is
// allowed must then be in the hand, or in a full block.
void add_blocks(const StatedProblem& stated, const std::vector<Meet>& bounds,
                LinearProgram& program, const Control& control) {
  const DenseDeck deck(stated.deck);
  std::vector<LinearProgram::Sum> reasons(deck.size());
  for (const Meet& meet : bounds) {
    for (size_t index = 0; index < meet.family->blocks.size(); ++index) {
      control.throw_if_stopped();
      const std::span<const int> block = meet.family->blocks[index];
      LinearProgram::Sum cards = LinearProgram::of_cards(block);
      if (meet.has_floor()) program.add(cards, meet.least == meet.most ? "=" : ">=", meet.least);
      if (meet.most >= std::ssize(block)) continue;
      if (!meet.has_floor() || meet.least < meet.most) program.add(cards, "<=", meet.most);
      if (!stated.problem.maximal) continue;
      const std::string full = program.new_variable('f');
      cards.push_back({full, -meet.most});
      program.add(cards, ">=", 0);
      for (const int card : block) reasons[card].push_back({full});
    }
  }
  if (!stated.problem.maximal) return;
  for (const int card : deck.indices(stated.limits.within.value_or(deck.all_cards()))) {
    reasons[card].push_back({LinearProgram::of_card(card)});
    program.add(reasons[card], ">=", 1);
  }
}

void add_limits(const StatedProblem& stated, LinearProgram& program) {
  const DenseDeck deck(stated.deck);
  const search::Limits& limits = stated.limits;
  search::require_nested(limits);
  for (const int card : deck.indices(limits.containing))
    program.add({{LinearProgram::of_card(card)}}, "=", 1);
  if (limits.within) {
    std::vector<int> left_out;
    std::ranges::set_difference(identity_permutation(deck.size()),
                                deck.sorted_indices(*limits.within), std::back_inserter(left_out));
    program.add(LinearProgram::of_cards(left_out), "=", 0);
  }
  for (const Map& map : limits.symmetries) {
    const Permutation images = map.deck_permutation();
    for (int card = 0; card < deck.size(); ++card) {
      if (images[card] != card)
        program.add({{LinearProgram::of_card(card)}, {LinearProgram::of_card(images[card]), -1}},
                    "=", 0);
    }
  }
}

void add_conditions(const search::Problem& problem, LinearProgram& program,
                    const Control& control) {
  using enum search::Comparison;
  for (const search::Condition& condition : problem.where) {
    if (condition.measure.pattern.empty()) {
      throw InputError("--where {} is not allowed in an export: use a pattern{} or radius<=R",
                       in_quotes(condition_text(condition)),
                       problem.maximal ? "" : ", distance>=R");
    }
    const search::Comparison comparison = condition.comparison;
    program.add(add_matches(problem.deck(), condition.measure.pattern, program, control),
                comparison < kEqual    ? "<="
                : comparison == kEqual ? "="
                                       : ">=",
                condition.bound + (comparison == kLess      ? -1
                                   : comparison == kGreater ? 1
                                                            : 0));
  }
}

Outcome run_export(const Arguments& arguments, Context& context) {
  const Control& control = context.control;
  const StatedProblem stated =
      read_goal_problem(arguments.text("sense") == "max" ? 1 : -1, arguments, control);
  const DenseDeck deck(stated.deck);
  search::Problem problem = stated.problem;
  if (!problem.goal.pattern.empty() && problem.min_n != problem.max_n)
    throw InputError("-n {} is not allowed in an export of matches: use one size",
                     arguments.text("n"));
  problem.action = generated_action(stated.deck, "trivial", {}, mpz_class(1));
  if (!problem.where.empty()) problem = search::restated(problem, control).value_or(problem);
  bool has_all_matches = true;
  const std::vector<Meet> bounds =
      search::linear_bounds(problem, kMostBlocks, kMostBlocks, control, has_all_matches);
  if (!has_all_matches)
    throw InputError("{} has too many matches on {} for an export: at most {} are allowed",
                     problem.avoid.name(), stated.deck.name(), kMostBlocks);

  LinearProgram program(deck.size());
  const LinearProgram::Sum cards = LinearProgram::of_cards(identity_permutation(deck.size()));
  program.add(cards, ">=", problem.min_n);
  if (problem.max_n) program.add(cards, "<=", *problem.max_n);
  add_blocks(stated, bounds, program, control);
  add_limits(stated, program);
  add_conditions(problem, program, control);
  const LinearProgram::Sum objective =
      problem.goal.pattern.empty()
          ? cards
          : add_matches(stated.deck, problem.goal.pattern, program, control);
  std::string legend = fmt::format(
      "\\ The deck is {}. A card's variable is 1 if the hand holds it.\n", stated.deck.name());
  for (int card = 0; card < deck.size(); ++card)
    legend +=
        fmt::format("\\ {} is {}\n", LinearProgram::of_card(card), format_card(deck.card(card)));
  return {.summary = fmt::format("a program in zeros and ones on the {} cards of {}", deck.size(),
                                 stated.deck.name()),
          .document = legend + program.text(problem.goal.sense, objective)};
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "Write a problem of `max` or `min` in the LP format, for any other solver",
          .options =
              with_problem_options({what_option(),
                                    {.name = "sense",
                                     .help = "the most or the fewest",
                                     .required = true,
                                     .choices = {"max", "min"}}},
                                   "for a pattern, the size; for cards, the sizes that are allowed",
                                   "the deck's own; it matters only to orbit:HAND"),
          .examples = {"export cards --sense min --deck 3^4 --meet 'ball:1>=1' -o cover.lp",
                       "export set --sense max --deck 3^3 -n 8 -o sets.lp"},
          .run = run_export};
}

}  // namespace isodeck
