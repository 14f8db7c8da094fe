// A folder of stages, and of their parts, that any number of processes may share.
#pragma once

#include <filesystem>

#include "search/run/stage.hpp"

namespace isodeck {

// A file is named after its heading, so the stages of different problems can lie side by side.
// Loading throws InputError, naming the file, if it is damaged.
class StageFolder final : public search::StageShelf {
 public:
  // Makes the folder if need be. Throws WriteError.
  explicit StageFolder(std::filesystem::path folder);

  const std::filesystem::path& path() const { return folder_; }

  // Whether release 2 stored hands of the deck here, of one of these sizes.
  bool has_hands_of_release_2(const std::string& deck, int min_n, int max_n) const;

  std::optional<search::StagePart> load(const search::StageHeading& heading,
                                        search::Shard shard) override;
  void store(const search::StageHeading& heading, const search::StagePart& part) override;
  void discard(const search::StageHeading& heading, search::Shard shard) override;
  std::shared_ptr<void> claim(const search::StageHeading& heading, search::Shard shard) override;

 private:
  std::string path_of(const search::StageHeading& heading, search::Shard shard) const;

  std::filesystem::path folder_;
};

}  // namespace isodeck
