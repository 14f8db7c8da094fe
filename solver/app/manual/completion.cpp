#include <set>

#include "app/commands.hpp"
#include "app/manual/manual.hpp"
#include "core/text.hpp"

namespace isodeck {
namespace {

// Fills in three tables. Where it offers nothing, bash offers the names of files.
constexpr const char* kScript = R"(# shellcheck shell=bash
# Bash completion for isodeck.
_isodeck() {{
  local -A subcommands=(
{}  )
  local -A options=(
{}  )
  local -A values=(
{}  )
  local command=isodeck word offers
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    if [[ ${{options["$command $word"]+known}} ]]; then command+=" $word"; fi
  done
  # Bash splits --name=value into three words.
  if [[ $current == = ]]; then current=; fi
  if [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  if [[ ${{values["$command $previous"]+known}} ]]; then
    offers=${{values["$command $previous"]}}
  elif [[ $current == -* ]]; then
    offers="${{options[$command]}} --help"
  else
    offers=${{subcommands[$command]-}}
  fi
  mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$current")
}}
complete -o default -F _isodeck isodeck
)";

using WordTable = std::map<std::string, std::set<std::string>>;

// The words are names from the declarations, none of which needs quoting.
std::string table_entries(const WordTable& table) {
  std::string text;
  for (const auto& [key, words] : table) {
    text += fmt::format("    ['{}']='{}'\n", key, join({words.begin(), words.end()}, " "));
  }
  return text;
}

}  // namespace

std::string bash_completion() {
  WordTable subcommands;
  WordTable options{{"isodeck", {"--version"}}};
  WordTable values;
  for (const Command& command : all_commands()) {
    std::string typed = "isodeck";
    for (const std::string_view word : split_words(command.name)) {
      subcommands[typed].emplace(word);
      typed.append(" ").append(word);
      options.try_emplace(typed);
    }
    for (const auto* list : {&command.options, &common_options()}) {
      for (const Option& option : *list) {
        if (option.positional) continue;
        options[typed].insert(option.spelling());
        if (option.kind == OptionKind::kFlag) continue;
        values[typed + " " + option.spelling()] = {option.choices.begin(), option.choices.end()};
      }
    }
  }
  return fmt::format(kScript, table_entries(subcommands), table_entries(options),
                     table_entries(values));
}

}  // namespace isodeck
