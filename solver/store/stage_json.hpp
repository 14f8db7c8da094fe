// Stages and their parts as text. docs/internals/stored-files.md describes it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "search/run/stage.hpp"

namespace isodeck {

inline constexpr int kStageVersion = 1;
// It stands among the commits of a part for release 2, which named none.
inline constexpr const char* kBeforeCommits = "release 2";

// The readers throw std::invalid_argument, or the JSON library's errors.
nlohmann::json heading_json(const search::StageHeading& heading);
search::StageHeading heading_from(const nlohmann::json& json);

nlohmann::json stage_json(const search::Stage& stage);
search::Stage stage_from(const nlohmann::json& json);

// Without its hands.
nlohmann::json part_json(const search::StagePart& part);
search::StagePart part_from(const nlohmann::json& json, const search::StageHeading& heading);

// The stabiliser's order, and then the numbers of the n cards.
std::string class_line(const search::HandClass& hand);
search::HandClass class_from(std::string_view line, int n);

}  // namespace isodeck
