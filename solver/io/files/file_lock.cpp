#include "io/files/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "core/error.hpp"
#include "io/files/output.hpp"

namespace isodeck {

LockedFile::LockedFile(const std::string& path, const std::string& what) : path_(path) {
  while (true) {
    descriptor_ = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throw_write_error(path);
    // Any other failure means that the file system has no locks, as on many clusters.
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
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

}  // namespace isodeck
