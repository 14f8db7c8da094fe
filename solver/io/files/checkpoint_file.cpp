#include "io/files/checkpoint_file.hpp"

#include <unistd.h>
#include <zlib.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/files/output.hpp"

namespace isodeck {
namespace {

// Two names of one checkpoint must share a lock.
std::string checkpoint_lock_path(const std::string& path) {
  std::error_code missing;
  const std::string real = std::filesystem::canonical(path, missing);
  if (!missing && !std::filesystem::is_regular_file(real)) {
    throw InputError("the checkpoint {} is not a regular file", path);
  }
  return (missing ? path : real) + ".lock";
}

// It covers the compact text with sorted keys, so reformatting the file does not spoil it.
std::string checksum_of(nlohmann::json object) {
  object.erase("checksum");
  FilePrefix text;
  text.append(object.dump());
  return fmt::format("{:08x}", text.crc);
}

}  // namespace

void FilePrefix::append(std::string_view more) {
  if (more.empty()) return;
  bytes += more.size();
  crc = crc32_z(crc, reinterpret_cast<const Bytef*>(more.data()), more.size());
}

std::string line_with_checksum(nlohmann::json object) {
  object["checksum"] = checksum_of(object);
  return object.dump();
}

void require_intact(const nlohmann::json& object, const char* version_key, int version,
                    const std::string& source) {
  if (object.at(version_key) != version) {
    throw InputError("{} has the format version {}, and this isodeck reads only version {}", source,
                     in_quotes(object.at(version_key).dump()), version);
  }
  if (object.at("checksum") != checksum_of(object)) {
    throw InputError("{} is damaged: its checksum does not match", source);
  }
}

CheckpointFile::CheckpointFile(const std::string& path)
    : path_(path), lock_(checkpoint_lock_path(path), "the checkpoint " + path) {}

CheckpointFile::~CheckpointFile() { ::unlink(lock_.path().c_str()); }

void CheckpointFile::replace(const std::string& line) const {
  AtomicFile file(path_, AtomicFile::Writers::kOne);
  file.write(line + "\n");
  file.commit();
}

}  // namespace isodeck
