#include "store/list_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/error.hpp"

namespace isodeck {
namespace {

bool file_starts_with(const std::string& path, FilePrefix expected) {
  std::ifstream file(path, std::ios::binary);
  std::string block(1 << 20, '\0');
  FilePrefix found;
  while (file && found.bytes < expected.bytes) {
    file.read(block.data(), std::min<uint64_t>(block.size(), expected.bytes - found.bytes));
    found.append(std::string_view(block).substr(0, file.gcount()));
  }
  return found == expected;
}

}  // namespace

ListFile::ListFile(const std::string& path, FilePrefix saved, bool finished)
    : path_(resolved_path(path)), written_(saved) {
  namespace fs = std::filesystem;
  if (fs::exists(path) && !fs::is_regular_file(path)) {
    throw InputError("a list with a checkpoint needs a regular file, and {} is not one", path);
  }
  const std::string part = path_ + ".part";
  const bool committed = finished && !fs::exists(part) && fs::exists(path_);
  if (!file_starts_with(committed ? path_ : part, saved)) {
    throw InputError(
        "{} is missing or is not the list that the checkpoint was saved with: put it back, or "
        "remove the checkpoint to start again",
        committed ? path_ : part);
  }
  if (committed) return;
  part_.emplace(part, "the list " + part);
  part_->cut_to(saved.bytes);
}

void ListFile::write(std::string_view bytes) {
  if (!part_) return;
  write_all(part_->descriptor(), bytes, part_->path());
  written_.append(bytes);
}

FilePrefix ListFile::sync() {
  if (part_ && ::fsync(part_->descriptor()) != 0) throw_write_error(part_->path());
  return written_;
}

void ListFile::commit() {
  sync();
  if (part_) rename_durably(part_->path(), path_);
}

}  // namespace isodeck
