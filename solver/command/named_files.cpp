#include "command/named_files.hpp"

#include "command/group_argument.hpp"
#include "command/hand_argument.hpp"
#include "command/pattern_argument.hpp"
#include "core/text.hpp"
#include "deck/patterns/pattern_list.hpp"

namespace isodeck {
namespace {

// The ways in which the value may name a file. A pattern is known by its text and not by its
// option, so that no option which takes one can be forgotten.
std::vector<NamedFile> readings_of(const Option& option, const std::string& value) {
  if (option.is_input_file) return {{.path = value}};
  const std::string text(trim(value));
  const std::string before = text.substr(0, length_before_hand(text));
  if (before.empty()) return {};
  const std::string rest = text.substr(before.size());
  const size_t sign = rest.find_last_not_of("0123456789 \t");
  if (sign == rest.npos || std::string_view("<=>").find(rest[sign]) == rest.npos)
    return {{before, rest}};
  const size_t end = rest.find_last_not_of("<=> \t", sign) + 1;
  return {{before, rest.substr(0, end), rest.substr(end)}, {before, rest}};
}

// Nothing where a hand or a game's goal implies the deck, or there is a run of decks.
std::optional<Deck> stated_deck(const Arguments& arguments) {
  const bool is_implied =
      !arguments.given("deck") && (arguments.given("hand") || arguments.given("start"));
  const std::string text = is_implied ? "" : arguments.text("deck");
  if (text.empty() || text.find("..") != text.npos) return std::nullopt;
  return parse_deck(text);
}

std::optional<std::string> parsed_text(const Arguments& arguments, const std::string& option,
                                       const NamedFile& file) try {
  const std::optional<Deck> deck = stated_deck(arguments);
  if (!deck) return std::nullopt;
  if (!file.before.empty()) {
    const Pattern pattern = read_pattern(arguments, *deck, {file.before + file.path.string()});
    return join(pattern.texts(), "\n") + file.after;
  }
  if (option == "generators") return group_argument(arguments, *deck)->key();
  if (option != "containing" && option != "within") return std::nullopt;
  ReadOptions options = reader_arguments(arguments);
  options.deck = deck;
  return format_hand(read_hand_of_deck(file.path, options).cards);
} catch (const InputError&) {
  return std::nullopt;  // The command will say what is wrong, if it takes a deck at all.
}

}  // namespace

std::optional<NamedFile> find_named_file(const Option& option, const std::string& value,
                                         const std::vector<std::filesystem::path>& folders) {
  namespace fs = std::filesystem;
  for (const NamedFile& reading : readings_of(option, value)) {
    for (const fs::path& folder : folders) {
      const fs::path path = folder / reading.path;
      std::error_code absent;
      if (reading.path == "-" || fs::is_other(path, absent)) {
        throw InputError("{} {} is not allowed, since it cannot be read again: use a file",
                         option.spelling(), in_quotes(value));
      }
      if (fs::is_regular_file(path, absent)) return NamedFile{reading.before, path, reading.after};
    }
  }
  return std::nullopt;
}

std::string spell_out(const Arguments& arguments, const std::string& option, const NamedFile& file,
                      const std::string& content) {
  if (const auto parsed = parsed_text(arguments, option, file)) return *parsed;
  // A pattern is named after its file, and a file's ending may say how to read it.
  const std::filesystem::path name =
      file.before.empty() ? file.path.extension() : file.path.filename();
  return NamedFile{file.before, name, file.after}.value() + '\0' + content;
}

}  // namespace isodeck
