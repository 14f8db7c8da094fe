// How a failure reaches the user: one line, and the documented exit code.
#pragma once

#include <exception>

#include "core/error.hpp"

namespace isodeck {

ExitCode report_failure(const std::exception& error);

// Short of threads or memory, the libraries end the process themselves: libgomp with exit 1, which
// here means "no", and GMP and oneTBB's workers with an abort. While this lives, they too are
// reported as failures.
class LibraryFailureGuard {
 public:
  LibraryFailureGuard();
  ~LibraryFailureGuard();
  LibraryFailureGuard(const LibraryFailureGuard&) = delete;
  LibraryFailureGuard& operator=(const LibraryFailureGuard&) = delete;
};

}  // namespace isodeck
