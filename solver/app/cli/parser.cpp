#include "app/cli/parser.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <iostream>
#include <set>

#include "app/commands.hpp"
#include "app/option_purposes.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "core/version.hpp"

namespace isodeck {
namespace {

// CLI11 splits a value such as [a,b], and from 2.4 on it halves one such as [[0011]]. So a word
// that ends in a bracket passes through it with this mark behind it.
constexpr char kEndMark = '\x1f';

std::string marked(std::string word) {
  if (word.ends_with(']') || word.ends_with(kEndMark)) word += kEndMark;
  return word;
}

std::string parser_name(const Option& option) {
  return option.positional ? option.name : option.spelling();
}

std::string value_label(const Option& option) {
  if (!option.value_name.empty()) return option.value_name;
  if (!option.choices.empty()) return join(option.choices, "|");
  return option.kind == OptionKind::kText ? "TEXT" : "N";
}

// CLI11 only collects the words: Arguments judges them, as it does for experiments.
void declare(CLI::App& app, const std::vector<Option>& options, const std::string& heading) {
  for (const Option& option : options) {
    std::string help = option.help;
    if (!option.fallback.empty()) help += " (default " + option.fallback + ")";
    if (option.kind == OptionKind::kFlag) {
      app.add_flag(parser_name(option))->description(help)->group(heading);
      continue;
    }
    CLI::Option* added = app.add_option(parser_name(option))->description(help)->group(heading);
    added->type_name(value_label(option));
    if (option.positional && option.repeatable) {
      added->expected(1, -1)->allow_extra_args();
    } else if (!option.positional) {
      added->take_all();
    }
  }
}

Arguments collect(const CLI::App& app, const std::vector<Option>& options) {
  Arguments::Values values;
  for (const Option& option : options) {
    const CLI::Option* parsed = app.get_option(parser_name(option));
    if (parsed->count() == 0) continue;
    values[option.name] = parsed->results();
    for (std::string& value : values[option.name]) {
      if (value.ends_with(kEndMark)) value.pop_back();
    }
    if (option.kind == OptionKind::kFlag) values[option.name] = {to_cell(parsed->as<bool>())};
  }
  return {options, values};
}

std::string examples_footer(const std::string& prefix, bool first_only) {
  std::string footer = "Examples:";
  for (const Command& command : all_commands()) {
    if (first_only ? !command.name.starts_with(prefix) : command.name != prefix) continue;
    for (const std::string& example : command.examples) {
      footer += "\n  isodeck " + example;
      if (first_only) break;
    }
  }
  return footer;
}

class Parser {
 public:
  Parser() {
    root_.set_version_flag("--version", fmt::format("isodeck {} ({})", version(), commit()));
    root_.require_subcommand(0, 1);
    footers_[&root_] =
        "Every command has --help. Try: isodeck count, or isodeck enumerate -n 0..10";
    for (const Command& command : all_commands()) {
      CLI::App& app = subcommand(command.name);
      app.description(command.summary);
      footers_[&app] = examples_footer(command.name, false);
      app.set_help_flag();
      for (const OptionGroup& group : by_purpose(command.options))
        declare(app, group.options, group.heading);
      declare(app, common_options(), "Common options");
      app.set_help_flag("-h,--help", "print this help")->group("Common options");
      commands_[&app] = &command;
    }
  }

  std::optional<Invocation> parse(int argc, char** argv) {
    std::vector<std::string> last_word_first;
    for (int i = argc - 1; i > 0; --i) last_word_first.push_back(marked(argv[i]));
    try {
      root_.parse(last_word_first);
    } catch (const CLI::CallForHelp&) {
      // Newer versions of CLI11 would wrap a footer's examples in mid-command.
      std::cout << trim(root_.help()) << "\n\n" << footers_.at(&chosen()) << "\n";
      return std::nullopt;
    } catch (const CLI::Success& request) {
      root_.exit(request);
      return std::nullopt;
    } catch (const CLI::ExtrasError&) {
      throw InputError("{}\n{}", describe_unknown_word(), what_is_allowed());
    } catch (const CLI::ParseError& error) {
      std::string message = error.what();
      std::erase(message, kEndMark);
      throw InputError("{}\n{}", message, what_is_allowed());
    }
    const CLI::App& app = chosen();
    const auto found = commands_.find(&app);
    if (found == commands_.end()) throw InputError("a command is needed\n{}", what_is_allowed());
    const Command& command = *found->second;
    return Invocation{command, collect(app, command.options), collect(app, common_options())};
  }

 private:
  CLI::App& subcommand(const std::string& name) {
    CLI::App*& app = apps_[name];
    if (app == nullptr) {
      const size_t space = name.rfind(' ');
      CLI::App& parent = space == std::string::npos ? root_ : subcommand(name.substr(0, space));
      app = parent.add_subcommand(name.substr(space + 1), family_summary(name));
      app->require_subcommand(0, 1);
      footers_[app] = examples_footer(name + " ", true);
    }
    return *app;
  }

  const CLI::App& chosen() const {
    const CLI::App* app = &root_;
    while (!app->get_subcommands().empty()) app = app->get_subcommands().front();
    return *app;
  }

  std::vector<std::string> subcommand_names() const {
    std::vector<std::string> names;
    for (const CLI::App* child : chosen().get_subcommands({})) names.push_back(child->get_name());
    return names;
  }

  std::string describe_unknown_word() const {
    const CLI::App& app = chosen();
    std::string word = root_.remaining(true).at(0);
    std::erase(word, kEndMark);
    if (word.starts_with('-')) {
      word.resize(std::min(word.size(), word.find('=')));
      return fmt::format("the option {} is unknown{}", in_quotes(word), nearest_option(word));
    }
    if (app.get_subcommands({}).empty()) return in_quotes(word) + " was not expected";
    // A family that is a command too has taken the mistyped word as its own argument.
    for (const CLI::Option* option : app.get_options()) {
      if (option->get_positional() && option->count() > 0) word = option->results().front();
    }
    return fmt::format("the command {} is unknown{}", in_quotes(word), nearest_command(word));
  }

  std::string nearest_command(const std::string& word) const {
    std::vector<std::string> names;
    for (const Command& command : all_commands()) {
      if (command.name.ends_with(" " + word)) names.push_back(in_quotes(command.name));
    }
    if (!names.empty()) return fmt::format("; did you mean {}?", fmt::join(names, " or "));
    return did_you_mean(word, subcommand_names());
  }

  std::string nearest_option(const std::string& word) const {
    std::vector<std::string> names;
    for (const CLI::Option* option : chosen().get_options()) {
      for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
      for (const std::string& name : option->get_snames()) {
        if (word == "--" + name || (name == "o" && word == "--output"))
          return fmt::format("; did you mean '-{}'?", name);
      }
    }
    return did_you_mean(word, names) + commands_that_take(word);
  }

  std::string commands_that_take(const std::string& word) const {
    std::set<std::string> takers;
    for (const auto& [app, command] : commands_) {
      const auto is_named = [&](const Option& option) {
        return !option.positional && "--" + option.name == word;
      };
      if (app != &chosen() && std::ranges::any_of(command->options, is_named))
        takers.insert(command->name);
    }
    return takers.empty() ? ""
                          : fmt::format("\n{} is an option of {}", word, fmt::join(takers, ", "));
  }

  std::string what_is_allowed() const {
    const CLI::App& app = chosen();
    if (commands_.contains(&app)) {
      return fmt::format("isodeck {} --help lists what is allowed", commands_.at(&app)->name);
    }
    return "use one of: " + join(subcommand_names(), ", ");
  }

  CLI::App root_{"Counts, lists and optimises the subsets of a finite set, up to symmetry",
                 "isodeck"};
  std::map<std::string, CLI::App*> apps_;
  std::map<const CLI::App*, const Command*> commands_;
  std::map<const CLI::App*, std::string> footers_;
};

}  // namespace

std::optional<Invocation> parse_command_line(int argc, char** argv) {
  return Parser().parse(argc, argv);
}

}  // namespace isodeck
