# Refuses at once a system or a compiler that would fail minutes into the build.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  message(FATAL_ERROR "isodeck builds only on Linux, not on ${CMAKE_SYSTEM_NAME}. "
                      "Use a Linux container or virtual machine, or WSL on Windows.")
endif()

set(oldest_GNU 12)
set(oldest_Clang 16)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is too old: it is version "
                      "${CMAKE_CXX_COMPILER_VERSION}, and isodeck needs g++ ${oldest_GNU} or "
                      "clang ${oldest_Clang}. `ISODECK_SETUP=conda scripts/run` brings its own.")
endif()
