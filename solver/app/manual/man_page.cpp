#include "app/commands.hpp"
#include "app/manual/manual.hpp"
#include "core/text.hpp"
#include "core/version.hpp"

namespace isodeck {
namespace {

// Text that roff prints as it is, so that an example can be pasted into a shell.
std::string roff(std::string_view text) {
  static const std::map<char, std::string> kEscapes{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
                                                    {'"', "\\(dq"}, {'`', "\\(ga"}, {'^', "\\(ha"},
                                                    {'~', "\\(ti"}, {'\n', " "}};
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) escaped += kEscapes.contains(c) ? kEscapes.at(c) : std::string(1, c);
  return escaped;
}

std::string placeholder(const Option& option) {
  if (!option.choices.empty()) return join(option.choices, "|");
  return option.value_name.empty() ? "VALUE" : option.value_name;
}

std::string option_entries(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    text += fmt::format(".TP\n\\f{}{}\\fR", option.positional ? 'I' : 'B', roff(option.spelling()));
    if (!option.positional && option.kind != OptionKind::kFlag) {
      text += fmt::format(" \\fI{}\\fR", roff(placeholder(option)));
    }
    text += "\n" + roff(option.help);
    if (!option.fallback.empty()) text += " (default " + roff(option.fallback) + ")";
    text += option.required ? " (required)\n" : "\n";
  }
  return text;
}

std::string command_section(const Command& command) {
  std::string usage = "isodeck " + command.name;
  for (const Option& option : command.options) {
    if (option.positional) usage += " " + option.spelling() + (option.repeatable ? "..." : "");
  }
  std::string text = fmt::format(".SS \"{}\"\n{}.\n{}.PP\n.EX\n", roff(usage),
                                 roff(command.summary), option_entries(command.options));
  for (const std::string& example : command.examples) text += "$ isodeck " + roff(example) + "\n";
  return text + ".EE\n";
}

constexpr const char* kOpening = R"(.nh
.ad l
.SH NAME
isodeck \- count, list and optimise the subsets of a finite set, up to symmetry
.SH SYNOPSIS
.B isodeck
.I COMMAND
.RI [ OPTION ]...
.SH DESCRIPTION
The deck K\(haD has one card for each string of D digits below K, and a hand is a set of cards.
.B isodeck
counts, lists and compares hands up to symmetry, and studies the games played with them.
Results go to standard output; progress and the summary go to standard error.
)";

constexpr const char* kClosing = R"(.SH EXIT STATUS
.TP
0
Done.
.TP
1
The answer is no.
.TP
2
Bad usage or input, or past a limit.
.TP
3
Stopped early; the output says so.
.TP
4
A self-check failed, or a file could not be written.
.SH FILES
Under the prefix of the installation:
.TP
.I share/isodeck/experiments
The experiments, for
.BR "isodeck run" .
.TP
.I share/doc/isodeck
The manual, with the results of the experiments.
)";

}  // namespace

std::string man_page() {
  std::string page = fmt::format(
      ".\\\" -*- coding: UTF-8 -*-\n.TH ISODECK 1 \"\" \"isodeck {}\" \"User Commands\"\n{}",
      version(), kOpening);
  page += ".SH COMMON OPTIONS\n" + option_entries(common_options()) + ".SH COMMANDS\n";
  for (const Command& command : all_commands()) page += command_section(command);
  return page + kClosing;
}

}  // namespace isodeck
