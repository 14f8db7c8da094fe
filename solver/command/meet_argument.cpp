#include "command/meet_argument.hpp"

#include <algorithm>

#include "command/pattern_argument.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "deck/blocks/families.hpp"
#include "deck/patterns/pattern_list.hpp"

namespace isodeck {
namespace {

ComparisonText split_meet(const std::string& text) {
  if (std::optional<ComparisonText> parts = split_comparison(text)) return *std::move(parts);
  throw InputError(
      "--meet {} is not allowed: use a family ({}, or a pattern), one of >= <= =, and a whole "
      "number, such as 'ball:1>=1'",
      in_quotes(text), describe_block_families());
}

// The tightest bounds that were given for one family, and the texts that gave them.
struct StatedBounds {
  void add(const std::string& text, int own_least, int own_most) {
    if (own_least > least) std::tie(least, least_text) = std::pair(own_least, text);
    if (own_most < most) std::tie(most, most_text) = std::pair(own_most, text);
    if (most < 0)
      throw InputError("--meet {} is not allowed: no block holds fewer than 0 cards",
                       in_quotes(text));
    if (least <= most) return;
    throw InputError(
        "--meet {} and --meet {} contradict each other: the least may not be above the most",
        in_quotes(least_text), in_quotes(most_text));
  }

  int least = 0;
  int most = Meet::kNoMost;
  std::string least_text;
  std::string most_text;
};

BlockFamilyPtr read_family(const Arguments& arguments, Deck deck, const std::string& text,
                           const StatedBounds& bounds) {
  // A block of two cards can neither pass a ceiling of two, nor matter without a floor.
  const int fewest_cards = bounds.least == 0 && bounds.most >= 2 ? 3 : 0;
  if (BlockFamilyPtr named = named_blocks(deck, text, arguments.control, fewest_cards))
    return named;
  constexpr std::string_view kFile = "file:";
  if (lower_case(text).starts_with(kFile))
    return file_blocks(deck, text.substr(kFile.size()), pattern_sources(arguments, deck, 1));
  if (!is_pattern_name(text)) {
    std::vector<std::string> names = pattern_names();
    const std::string families = describe_block_families();
    for (const std::string_view name : split_words(families, ", ")) names.emplace_back(name);
    throw InputError("the blocks {} are not allowed: use {}, or the matches of {}", in_quotes(text),
                     families, describe_patterns() + did_you_mean(text, names));
  }
  return pattern_blocks(deck, read_pattern(arguments, deck, {text}, "--meet"), arguments.control);
}

}  // namespace

Option meet_option() {
  return {
      .name = "meet",
      .help = fmt::format(
          "every block of the family holds >=, <= or = T of the hand's cards: {}, or the matches "
          "of a pattern; repeat for several",
          describe_block_families()),
      .value_name = "'FAMILY>=T'",
      .repeatable = true,
      .check = split_meet};
}

std::vector<Meet> meet_argument(const Arguments& arguments, Deck deck) {
  using enum search::Comparison;
  constexpr int kLargestBound = 1 << 30;
  std::map<std::string, StatedBounds> stated;
  for (const std::string& text : arguments.texts("meet")) {
    const auto [subject, comparison, bound] = split_meet(text);
    const int count = bound > kLargestBound ? kLargestBound : static_cast<int>(bound.get_si());
    stated[subject.find(':') == subject.npos ? lower_case(subject) : subject].add(
        text, comparison >= kEqual ? count + (comparison == kGreater ? 1 : 0) : 0,
        comparison <= kEqual ? count - (comparison == kLess ? 1 : 0) : Meet::kNoMost);
  }
  // One family may have been spelled in two ways.
  std::map<std::string, std::pair<BlockFamilyPtr, StatedBounds>> families;
  for (const auto& [text, bounds] : stated) {
    const BlockFamilyPtr family = read_family(arguments, deck, text, bounds);
    StatedBounds& all =
        families.try_emplace(family->text, family, StatedBounds()).first->second.second;
    all.add(bounds.least_text, bounds.least, Meet::kNoMost);
    all.add(bounds.most_text, 0, bounds.most);
  }
  std::vector<Meet> meets;
  for (const auto& [text, entry] : families)
    meets.push_back({entry.first, entry.second.least, entry.second.most});
  return meets;
}

}  // namespace isodeck
