#include "io/files/checkpoint_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <filesystem>

#include "core/error.hpp"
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

}  // namespace

void FilePrefix::append(std::string_view more) {
  if (more.empty()) return;
  bytes += more.size();
  crc = crc32_z(crc, reinterpret_cast<const Bytef*>(more.data()), more.size());
}

LockedFile::LockedFile(const std::string& path, const std::string& what) : path_(path) {
  while (true) {
    descriptor_ = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throw_write_error(path);
    // Any other failure means that the file system has no locks, as on many clusters.
    is_locked_ = ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0;
    if (!is_locked_ && errno == EWOULDBLOCK) {
      ::close(descriptor_);
      throw InputError("{} is in use by another process", what);
    }
    // The last owner may have removed or renamed the file between the open and the lock.
    struct stat held{};
    struct stat named{};
    ::fstat(descriptor_, &held);
    if (::stat(path.c_str(), &named) == 0 && named.st_ino == held.st_ino) return;
    ::close(descriptor_);
  }
}

LockedFile::~LockedFile() { ::close(descriptor_); }

void LockedFile::cut_to(uint64_t bytes) const {
  const auto end = static_cast<off_t>(bytes);
  if (::ftruncate(descriptor_, end) != 0 || ::lseek(descriptor_, end, SEEK_SET) < 0)
    throw_write_error(path_);
}

CheckpointFile::CheckpointFile(const std::string& path)
    : path_(path), lock_(checkpoint_lock_path(path), "the checkpoint " + path) {}

CheckpointFile::~CheckpointFile() { ::unlink(lock_.path().c_str()); }

void CheckpointFile::replace(const std::string& line) const {
  // With no lock, a second run of the same command may be saving too. Each save is then still
  // whole.
  AtomicFile file(path_, lock_.is_locked() ? AtomicFile::Writers::kOne : AtomicFile::Writers::kAny);
  file.write(line + "\n");
  file.commit();
}

}  // namespace isodeck
