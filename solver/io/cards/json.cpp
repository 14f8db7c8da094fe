// Takes the text of the hands from a JSON object, for the other steps to read.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "io/cards/card_names.hpp"
#include "io/cards/steps.hpp"

namespace isodeck::cards {
namespace {

using Json = nlohmann::json;

// A card may be an object with a member for each attribute; any other gives the word `object`.
std::string cards_text(const Json& value) {
  if (value.is_primitive()) return value.is_string() ? value.get<std::string>() : value.dump();
  std::vector<std::string> names;
  std::vector<std::string> items;
  for (const auto& [name, item] : value.items()) {
    names.push_back(lower_case(name));
    items.push_back(cards_text(item));
  }
  if (value.is_array()) return "[" + join(items, ",") + "]";
  std::vector<std::string> traits;
  for (const size_t column : attribute_columns(names)) traits.push_back(items[column]);
  return traits.empty() ? "object" : "[" + join(traits, ",") + "]";
}

// The member that is named as a hand, or else the only list of lists or of strings.
const Json* hand_member(const Json& object, JsonHands& found) {
  const Json* named = nullptr;
  std::vector<const Json*> lists;
  for (const auto& [name, value] : object.items()) {
    if (named == nullptr && is_hand_column(lower_case(name)) &&
        (!value.is_number() || name == "card")) {
      named = &value;
    } else if (value.is_array() && !value.empty() && !value[0].is_number()) {
      lists.push_back(&value);
    }
  }
  if (named != nullptr && !lists.empty()) found.note = "left out the JSON's other lists";
  return named == nullptr && lists.size() == 1 ? lists[0] : named;
}

void collect_hands(const Json& value, JsonHands& found) {
  if (value.contains("rows")) return collect_hands(value["rows"], found);
  if (value.is_array() &&
      (value.empty() || (value[0].is_object() && hand_member(value[0], found) != nullptr))) {
    for (const Json& row : value) collect_hands(row, found);
    return;
  }
  const Json* member = value.is_object() ? hand_member(value, found) : nullptr;
  found.hands.push_back(cards_text(member != nullptr ? *member : value));
}

}  // namespace

std::optional<JsonHands> read_json(std::string_view source, const HandText& json) {
  const std::string_view text =
      std::string_view(json.text).substr(0, json.text.find_last_not_of(", ") + 1);
  const size_t colon = text.find(':');
  if (colon == text.npos || !trim(text.substr(0, colon)).ends_with('"') ||
      !text.substr(std::min(text.find_first_not_of("[ \t\n"), colon)).starts_with('{')) {
    return std::nullopt;
  }
  size_t values = 0;
  const Json root = Json::parse(
      text,
      [&](int depth, auto /*event*/, const Json& /*value*/) {
        if (depth <= kDeepestBrackets && ++values <= kMostHandWords) return true;
        refuse_input(source, json.line,
                     "the JSON is too large: at most {} levels and {} values are allowed",
                     kDeepestBrackets, kMostHandWords);
      },
      false);
  if (root.is_discarded()) refuse_input(source, json.line, "the JSON is faulty or cut short");
  JsonHands found{.incomplete = root.contains("complete") && root["complete"] == false};
  collect_hands(root, found);
  if (std::ranges::count(found.hands, "object") > 0) {
    refuse_input(source, json.line,
                 "the JSON needs a member called hand or cards, or just one list");
  }
  const Json& params = root.contains("params") ? root["params"] : root;
  if (params.contains("deck") && params["deck"].is_string()) found.deck = params["deck"];
  if (params.contains("group") && params["group"].is_string()) found.group = params["group"];
  return found;
}

}  // namespace isodeck::cards
