#include "subjects/oeis/terms.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace isodeck {
namespace {

// Runs a command line of the table: a command's name, then options that each have one value or
// none.
Outcome run_oeis_command(CommandList commands, const std::string& command, Control& control) {
  const size_t options = command.find(" -");
  Arguments::Values values;
  std::string* value = nullptr;
  for (const std::string_view word : split_words(std::string_view(command).substr(options))) {
    if (word.starts_with('-')) {
      value = &values[std::string(word.substr(word.find_first_not_of('-')))].emplace_back("true");
    } else if (value != nullptr) {
      *value = word;
    }
  }
  Outcome outcome =
      run_command(find_command(commands, command.substr(0, options)), values, control);
  if (outcome.exit == ExitCode::kStopped) throw Stopped();
  if (outcome.exit != ExitCode::kDone) throw CheckFailed("{} gave no answer", in_quotes(command));
  return outcome;
}

std::vector<std::string> oeis_values_in(Table table, const OeisEntry& entry) {
  if (!entry.row.empty()) {
    const auto condition = split(entry.row, '=');
    const size_t key = table.find_column(condition.front()).value();
    std::erase_if(table.rows, [&](const Row& row) { return row[key] != condition.back(); });
  }
  const size_t column = table.find_column(entry.column).value();
  std::vector<std::string> values;
  for (Row& row : table.rows) values.push_back(std::move(row[column]));
  if (values.empty()) throw CheckFailed("the command of {} gave no term", entry.number);
  if (!entry.largest) return values;
  const auto less = [](const std::string& a, const std::string& b) {
    return mpz_class(a) < mpz_class(b);
  };
  return {*std::max_element(values.begin(), values.end(), less)};
}

class OeisComputation {
 public:
  OeisComputation(CommandList commands, const OeisEntry& entry, bool limit_digits, Control& control)
      : commands_(commands),
        entry_(entry),
        limit_digits_(limit_digits),
        control_(control),
        next_(entry.from) {
    for (const auto term : split_words(entry.before)) terms_.values.emplace_back(term);
    conventions_ = terms_.values.size();
  }

  OeisTerms take(size_t wanted) {
    const size_t computed = entry_.zeros_after ? std::min<size_t>(wanted, entry_.terms) : wanted;
    try {
      while (terms_.values.size() < computed && terms_.end == OeisTerms::End::kAsAsked) {
        extend(computed);
        if (terms_.values.size() > computed) terms_.values.resize(computed);
        if (limit_digits_) cut_long_terms();
      }
    } catch (const Stopped&) {
      terms_.end = OeisTerms::End::kStopped;
    }
    if (terms_.end == OeisTerms::End::kAsAsked) terms_.values.resize(wanted, "0");
    return std::move(terms_);
  }

 private:
  void extend(size_t wanted) {
    // Where the terms pass the limit of digits is not known beforehand, so the runs double.
    if (limit_digits_) wanted = std::min(wanted, std::max<size_t>(128, 2 * terms_.values.size()));
    const int64_t last = entry_.offset + static_cast<int64_t>(wanted) - 1;
    Outcome outcome = run_oeis_command(
        commands_,
        fmt::format(fmt::runtime(entry_.command), fmt::arg("i", next_++), fmt::arg("last", last)),
        control_);
    if (entry_.command.find("{last}") != std::string::npos) terms_.values.resize(conventions_);
    for (std::string& value : oeis_values_in(std::move(outcome.table), entry_)) {
      terms_.values.push_back(std::move(value));
    }
    terms_.checks = outcome.checks;
  }

  void cut_long_terms() {
    int64_t index = entry_.offset;
    const auto first = std::ranges::find_if(terms_.values, [&](const std::string& term) {
      return std::to_string(index++).size() + 1 + term.size() > kLongestBfileLine;
    });
    if (first != terms_.values.end()) terms_.end = OeisTerms::End::kDigitLimit;
    terms_.values.erase(first, terms_.values.end());
  }

  CommandList commands_;
  const OeisEntry& entry_;
  bool limit_digits_;
  Control& control_;
  int64_t next_;
  size_t conventions_ = 0;
  OeisTerms terms_;
};

}  // namespace

const OeisEntry& find_oeis_entry(const std::string& number) {
  const std::string digits = lower_case(number).starts_with('a') ? number.substr(1) : number;
  const std::string name = fmt::format("A{:06}", to_integer(digits).value_or(0));
  for (const OeisEntry& entry : oeis_entries()) {
    if (entry.number == name) return entry;
  }
  throw InputError("the entry {} is not allowed: use an A-number that `isodeck oeis list` shows",
                   in_quotes(number));
}

OeisTerms compute_oeis_terms(CommandList commands, const OeisEntry& entry,
                             std::optional<int64_t> terms, Control& control) {
  if (terms > entry.most) {
    throw InputError("--terms {} is not allowed for {}: use 1 to {}", *terms, entry.number,
                     entry.most);
  }
  return OeisComputation(commands, entry, !terms, control)
      .take(terms.value_or(std::min(entry.terms, entry.most)));
}

}  // namespace isodeck
