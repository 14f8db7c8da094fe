#include "store/stage_folder.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "io/files/checkpoint_file.hpp"
#include "io/files/envelope.hpp"
#include "io/files/output.hpp"
#include "io/files/shared_file.hpp"
#include "store/stage_json.hpp"

namespace isodeck {
namespace {

constexpr StoredKind kStageFile{"isodeck_stage", kStageVersion};

search::StagePart read_stage_file(std::istream& file, const std::string& path,
                                  const search::StageHeading& heading, search::Shard shard) {
  std::string line;
  std::getline(file, line);
  if (file.bad()) throw_read_error(path);
  const nlohmann::json first = nlohmann::json::parse(line);
  open_sealed(kStageFile, first, path);
  search::StagePart part = part_from(first.at("part"), heading);
  if (heading_from(first.at("stage")) != heading || part.shard.index != shard.index ||
      part.shard.count != shard.count)
    throw std::invalid_argument("it holds another stage");
  FilePrefix lines;
  while (std::getline(file, line)) {
    if (line.ends_with('\r')) line.pop_back();
    lines.append(line + "\n");
    const search::HandClass hand = class_from(line, heading.n);
    if (part.is_concluded && hand.stabiliser < 1)
      throw std::invalid_argument("a stabiliser is missing");
    part.hands.add(hand);
  }
  if (file.bad()) throw_read_error(path);
  if (lines != FilePrefix{first.at("bytes"), first.at("crc")})
    throw std::invalid_argument("its hands are not those that were written");
  return part;
}

std::string in_file_name(std::string deck) {
  std::ranges::replace_if(deck, [](char c) { return c == '^' || c == ':' || c == ','; }, '_');
  return deck;
}

void spell_in_blocks(const search::ClassList& hands,
                     const std::function<void(std::string_view)>& take) {
  constexpr size_t kBlockBytes = 1 << 20;
  std::string lines;
  hands.for_each([&](const search::HandClass& hand) {
    lines.append(class_line(hand)).push_back('\n');
    if (lines.size() >= kBlockBytes) take(std::exchange(lines, {}));
  });
  take(lines);
}

}  // namespace

StageFolder::StageFolder(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) throw WriteError("cannot make the folder {}: {}", folder_.string(), error.message());
}

bool StageFolder::has_hands_of_release_2(const std::string& deck, int min_n, int max_n) const {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(in_file_name(deck) + "-n") || !name.ends_with(".stage")) continue;
    std::ifstream file(entry.path(), std::ios::binary);
    std::string line;
    std::getline(file, line);
    try {
      const nlohmann::json first = nlohmann::json::parse(line);
      const nlohmann::json& stage = first.at("stage");
      const auto commits = first.at("part").value("commits", std::set<std::string>{kBeforeCommits});
      if (commits.contains(kBeforeCommits) && first.at("bytes") > 0 &&
          stage.at("route") == "tuned" && stage.at("n") >= min_n && stage.at("n") <= max_n)
        return true;
    } catch (const nlohmann::json::exception&) {
      continue;  // A run that needs this file will say that it is damaged.
    }
  }
  return false;
}

std::optional<search::StagePart> StageFolder::load(const search::StageHeading& heading,
                                                   search::Shard shard) {
  const std::string path = path_of(heading, shard);
  const auto damage = [&](const char* fault) {
    return InputError("{} is damaged: {}; remove it, and that stage is computed again", path,
                      fault);
  };
  try {
    std::optional<search::StagePart> part;
    read_until_fresh([&] {
      std::ifstream file(path, std::ios::binary);
      if (!file && errno != ENOENT) throw_read_error(path);
      if (file) part = read_stage_file(file, path, heading, shard);
    });
    return part;
  } catch (const nlohmann::json::exception&) {
    throw damage("its first line cannot be read");
  } catch (const std::invalid_argument& fault) {
    throw damage(fault.what());
  }
}

void StageFolder::store(const search::StageHeading& heading, const search::StagePart& part) {
  // The first line has the checksum of the others, so they are spelled twice.
  FilePrefix prefix;
  spell_in_blocks(part.hands, [&](std::string_view lines) { prefix.append(lines); });
  AtomicFile file(path_of(heading, part.shard));
  file.write(seal(kStageFile, {{"stage", heading_json(heading)},
                               {"part", part_json(part)},
                               {"bytes", prefix.bytes},
                               {"crc", prefix.crc}})
                 .dump() +
             "\n");
  spell_in_blocks(part.hands, [&](std::string_view lines) { file.write(lines); });
  file.commit();
}

void StageFolder::discard(const search::StageHeading& heading, search::Shard shard) {
  std::error_code ignored;
  std::filesystem::remove(path_of(heading, shard), ignored);
}

std::shared_ptr<void> StageFolder::claim(const search::StageHeading& heading,
                                         search::Shard shard) try {
  return std::make_shared<CheckpointFile>(path_of(heading, shard));
} catch (const InputError&) {
  return nullptr;
}

std::string StageFolder::path_of(const search::StageHeading& heading, search::Shard shard) const {
  FilePrefix text;
  nlohmann::json identity = heading_json(heading);
  identity.erase("bound");
  text.append(identity.dump());
  const std::string part =
      shard.count == 1 ? "" : fmt::format(".{}-of-{}", shard.index, shard.count);
  return folder_ / fmt::format("{}-n{}-{:08x}{}.stage", in_file_name(heading.deck), heading.n,
                               text.crc, part);
}

}  // namespace isodeck
