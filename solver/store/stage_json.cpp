#include "store/stage_json.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "core/version.hpp"

namespace isodeck {
namespace {

void add_sums(const search::StageSums& sums, nlohmann::json& json) {
  json["completions"] = sums.completions;
  json["marked_by_completions"] = sums.marked.get_str();
  json["cpu_ms"] = std::llround(sums.cpu_seconds * 1e3);
  std::set<std::string> commits = sums.loaded_from;
  if (sums.has_own_work || commits.empty()) commits.insert(commit());
  json["commits"] = commits;
}

search::StageSums sums_from(const nlohmann::json& json) {
  search::StageSums sums{json.at("completions"),
                         mpq_class(json.at("marked_by_completions").get<std::string>(), 10),
                         json.at("cpu_ms").get<double>() / 1e3};
  if (sums.marked.get_den() == 0) throw std::invalid_argument("a sum is out of range");
  sums.marked.canonicalize();
  sums.loaded_from = json.value("commits", std::set<std::string>{kBeforeCommits});
  return sums;
}

}  // namespace

nlohmann::json heading_json(const search::StageHeading& heading) {
  nlohmann::json json{{"problem", heading.problem},
                      {"route", heading.variant},
                      {"deck", heading.deck},
                      {"n", heading.n},
                      {"method", search::kStageKindNames.at(static_cast<int>(heading.kind))},
                      {"most_in_section", heading.most_in_section},
                      {"bound", heading.bound.reason},
                      {"section_is_largest", heading.bound.is_largest},
                      {"shapes", heading.bound.shapes},
                      {"sections", heading.sources},
                      {"sections_digest", std::to_string(heading.sources_digest)}};
  if (!heading.paired.empty()) json["paired"] = heading.paired;
  if (heading.is_confirmation) json["confirmation"] = true;
  return json;
}

search::StageHeading heading_from(const nlohmann::json& json) {
  const auto* const method =
      std::ranges::find(search::kStageKindNames, json.at("method").get<std::string>());
  if (method == search::kStageKindNames.end())
    throw std::invalid_argument("a stage's method is unknown");
  search::StageHeading heading{
      json.at("problem"),
      json.at("route"),
      json.at("deck"),
      json.at("n"),
      static_cast<search::StageKind>(method - search::kStageKindNames.begin()),
      json.at("most_in_section")};
  heading.bound = {json.at("shapes"), json.at("section_is_largest"), json.at("bound")};
  heading.is_confirmation = json.value("confirmation", false);
  heading.paired = json.value("paired", std::set<size_t>());
  json.at("sections").get_to(heading.sources);
  heading.sources_digest = mpz_class(json.at("sections_digest").get<std::string>(), 10).get_ui();
  if (std::ranges::any_of(heading.bound.shapes, &search::SectionShape::empty))
    throw std::invalid_argument("a shape is empty");
  if (heading.sources.size() < heading.bound.shapes.size())
    throw std::invalid_argument("a shape has no sections");
  return heading;
}

nlohmann::json stage_json(const search::Stage& stage) {
  nlohmann::json json = heading_json(stage.heading);
  add_sums(stage.sums, json);
  json["classes"] = stage.classes;
  json["hands"] = stage.hands.get_str();
  json["marked_by_classes"] = stage.marked_in_classes.get_str();
  return json;
}

search::Stage stage_from(const nlohmann::json& json) {
  const auto count = [&](const char* name) {
    return mpz_class(json.at(name).get<std::string>(), 10);
  };
  return {heading_from(json), sums_from(json), json.at("classes"), count("hands"),
          count("marked_by_classes")};
}

nlohmann::json part_json(const search::StagePart& part) {
  nlohmann::json json{{"index", part.shard.index},
                      {"count", part.shard.count},
                      {"begun", part.begun},
                      {"unfinished", part.unfinished},
                      {"concluded", part.is_concluded}};
  if (part.pieces > 1) json["pieces"] = part.pieces;
  add_sums(part.sums, json);
  return json;
}

search::StagePart part_from(const nlohmann::json& json, const search::StageHeading& heading) {
  search::StagePart part{{json.at("index"), json.at("count")},
                         json.at("begun"),
                         json.at("unfinished"),
                         sums_from(json),
                         {},
                         json.at("concluded"),
                         json.value("pieces", uint64_t{1})};
  if (part.shard.index < 0 || part.shard.index >= part.shard.count || part.pieces == 0 ||
      part.pieces > UINT16_MAX || part.begun > part.all_pieces(heading) ||
      std::ranges::any_of(part.unfinished, [&](uint64_t task) { return task >= part.begun; })) {
    throw std::invalid_argument("a task is out of range");
  }
  return part;
}

std::string class_line(const search::HandClass& hand) {
  return fmt::format("{}: {}", hand.stabiliser.get_str(), fmt::join(hand.cards, " "));
}

search::HandClass class_from(std::string_view line, int n) {
  const std::vector<std::string_view> words = split_words(line, ": ");
  if (std::ssize(words) != int64_t{n} + 1 || words.empty())
    throw std::invalid_argument("a hand has the wrong size");
  search::HandClass hand{{}, mpz_class(std::string(words[0]), 10)};
  hand.cards.reserve(n);
  for (const std::string_view word : std::span(words).subspan(1)) {
    const int64_t card = to_integer(word).value_or(-1);
    if (card <= (hand.cards.empty() ? -1 : hand.cards.back()) || card >= search::kMaxCards)
      throw std::invalid_argument("a card is out of range");
    hand.cards.push_back(card);
  }
  return hand;
}

}  // namespace isodeck
