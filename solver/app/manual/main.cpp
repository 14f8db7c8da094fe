// The build runs this program; it is not installed.
#include <cstdio>
#include <exception>

#include "app/manual/manual.hpp"
#include "io/files/output.hpp"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: isodeck_manual MAN_PAGE BASH_COMPLETION\n", stderr);
    return 2;
  }
  try {
    isodeck::write_file(argv[1], isodeck::man_page());
    isodeck::write_file(argv[2], isodeck::bash_completion());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "isodeck_manual: %s\n", error.what());
    return 1;
  }
  return 0;
}
