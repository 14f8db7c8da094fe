#include "command/arguments.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "io/tables/format.hpp"

namespace isodeck {

std::string Option::spelling() const {
  if (positional) return value_name.empty() ? name : value_name;
  return (name.size() == 1 ? "-" : "--") + name;
}

void Option::validate(const std::string& value) const {
  const auto refuse = [&](const std::string& allowed) {
    throw InputError("{} {} is not allowed: use {}", spelling(), in_quotes(value), allowed);
  };
  if (kind == OptionKind::kFlag && value != "true" && value != "false") refuse("true or false");
  if (kind == OptionKind::kInteger || kind == OptionKind::kReal) {
    const bool whole = kind == OptionKind::kInteger;
    const auto number = to_real(value);
    if (!number || (whole && !to_integer(value)) || *number < least || *number > most) {
      refuse(fmt::format("a {}number from {} to {}", whole ? "whole " : "", least, most));
    }
  }
  if (!choices.empty() && std::find(choices.begin(), choices.end(), value) == choices.end()) {
    refuse(join(choices, ", ") + did_you_mean(value, choices));
  }
  if (check) check(value);
}

const Option* option_named(const std::vector<Option>& options, std::string_view name) {
  const auto found = std::ranges::find(options, name, &Option::name);
  return found == options.end() ? nullptr : &*found;
}

std::vector<std::string> option_names(const std::vector<Option>& options) {
  std::vector<std::string> names;
  for (const Option& option : options) names.push_back(option.name);
  return names;
}

Arguments::Arguments(std::vector<Option> options, Values given)
    : options_(std::move(options)), given_(std::move(given)) {
  for (const auto& [name, values] : given_) {
    const Option& declared = option(name);
    if (values.size() > 1 && !declared.repeatable) {
      throw InputError("{} is given {} times: once is allowed", declared.spelling(), values.size());
    }
    for (const std::string& value : values) declared.validate(value);
  }
  for (const Option& declared : options_) {
    if (declared.required && !given_.contains(declared.name)) {
      throw InputError(
          "{} is required: {}", declared.spelling(),
          declared.choices.empty() ? declared.help : "use " + join(declared.choices, " or "));
    }
  }
}

const Option& Arguments::option(const std::string& name) const {
  if (const Option* declared = option_named(options_, name)) return *declared;
  throw InputError("the option {} is unknown: use {}", in_quotes(name),
                   join(option_names(options_), ", ") + did_you_mean(name, option_names(options_)));
}

std::vector<std::string> Arguments::texts(const std::string& name) const {
  if (const auto found = given_.find(name); found != given_.end()) return found->second;
  const Option& declared = option(name);
  const std::string fallback = declared.implied ? declared.implied(*this) : declared.fallback;
  return fallback.empty() ? std::vector<std::string>{} : std::vector{fallback};
}

std::string Arguments::text(const std::string& name) const {
  const auto values = texts(name);
  return values.empty() ? "" : values.front();
}

int64_t Arguments::integer(const std::string& name) const { return to_integer(text(name)).value(); }
double Arguments::real(const std::string& name) const { return to_real(text(name)).value(); }

std::map<std::string, std::string> Arguments::as_json() const {
  std::map<std::string, std::string> members;
  for (const Option& declared : options_) {
    std::vector<std::string> values = texts(declared.name);
    if (values.empty()) continue;
    for (std::string& value : values) {
      if (declared.kind == OptionKind::kText) value = json_string(value);
      if (declared.kind == OptionKind::kInteger) value = std::to_string(*to_integer(value));
      if (declared.kind == OptionKind::kReal) value = fmt::format("{}", *to_real(value));
    }
    members[declared.name] = declared.repeatable ? "[" + join(values, ", ") + "]" : values.front();
  }
  return members;
}

std::string shell_words(const std::vector<Option>& options, Arguments::Values values) {
  std::string words;
  for (const Option& option : options) {
    for (const std::string& value : values[option.name]) {
      if (option.kind == OptionKind::kFlag && value != "true") continue;
      if (!option.positional) words += " " + option.spelling();
      if (option.kind != OptionKind::kFlag) words += " " + shell_word(value);
    }
  }
  return words;
}

}  // namespace isodeck
