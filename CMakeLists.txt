cmake_minimum_required(VERSION 3.21)
# Making an sdist only records the commit, and needs no compiler or library.
if(SKBUILD_STATE STREQUAL sdist)
  project(isodeck LANGUAGES NONE)
  include(cmake/Commit.cmake)
  file(WRITE ${PROJECT_SOURCE_DIR}/cmake/commit.txt "${commit}\n")
  return()
endif()
# After scripts/run has used conda, pip builds with the same compiler and libraries.
set(conda ${CMAKE_CURRENT_SOURCE_DIR}/.conda)
if(SKBUILD AND EXISTS ${conda}/environment.yml)
  set(CMAKE_CXX_COMPILER ${conda}/bin/g++)
  list(APPEND CMAKE_PREFIX_PATH ${conda})
  set(CMAKE_BUILD_RPATH ${conda}/lib)
  set(CMAKE_INSTALL_RPATH ${conda}/lib)
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pyproject.toml)
file(STRINGS pyproject.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(isodeck VERSION ${version} LANGUAGES CXX
        DESCRIPTION "Counts, lists and optimises the subsets of a finite set, up to symmetry")

include(cmake/Platform.cmake)

option(ISODECK_TESTS "Define the tests and benchmarks whose libraries are installed" ON)
option(ISODECK_PYTHON "Build the Python package too" OFF)
option(ISODECK_WERROR "Treat warnings as errors, as .ci/run does" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(cmake/Dependencies.cmake)

add_library(isodeck_settings INTERFACE)
target_include_directories(isodeck_settings INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/solver ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(isodeck_settings INTERFACE isodeck_dependencies)
target_compile_options(isodeck_settings INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-sign-compare
  $<$<BOOL:${ISODECK_WERROR}>:-Werror>
  # False alarms of g++: inside std::string (12), on any reference that a call with a temporary
  # returns (13 on), and in unity builds.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-dangling-reference -Wno-subobject-linkage>
  # clang objects to the inside of libstdc++ 12's stable_sort.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_FLAGS MATCHES -fsanitize)
  # The sanitizers' own code makes g++ lose track of std::optional.
  target_compile_options(isodeck_settings INTERFACE -Wno-maybe-uninitialized)
endif()

# A release build compiles each layer, each subject and the three largest methods as one unit.
file(GLOB subjects CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/solver solver/subjects/*)
set(units kernels core algebra deck verifier symmetry count search search/methods/branch_and_bound
  search/methods/heuristic search/methods/sections io store command ${subjects} batch)
add_library(isodeck_solver STATIC ${PROJECT_BINARY_DIR}/version.cpp)
target_link_libraries(isodeck_solver PUBLIC isodeck_settings)
set_target_properties(isodeck_solver PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(unit IN LISTS units)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${unit}/*.cpp solver/${unit}/*.cpp)
  target_sources(isodeck_solver PRIVATE ${sources})
  # These two kinds of file bring macros that must not leak into a unity build.
  list(FILTER sources EXCLUDE REGEX "(nauty[^/]*|_targets)\\.cpp$")
  cmake_path(GET unit FILENAME name)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endforeach()
file(GLOB sources CONFIGURE_DEPENDS solver/app/*.cpp)
target_sources(isodeck_solver PRIVATE ${sources})
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP app)

add_custom_target(isodeck_version
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${PROJECT_BINARY_DIR}/version.cpp -P ${PROJECT_SOURCE_DIR}/cmake/Version.cmake
  BYPRODUCTS ${PROJECT_BINARY_DIR}/version.cpp VERBATIM)

file(GLOB cli_sources CONFIGURE_DEPENDS solver/app/cli/*.cpp)
add_executable(isodeck ${cli_sources})
target_link_libraries(isodeck PRIVATE isodeck_solver CLI11::CLI11)

# The checker shares no code, header or library with the solver. Every x86-64 since 2008 has popcnt.
find_package(Threads REQUIRED)
add_executable(isodeck-check checker/main.cpp)
target_link_libraries(isodeck-check PRIVATE Threads::Threads)
target_compile_options(isodeck-check PRIVATE -Wall -Wextra -Wshadow -Wno-restrict
  $<$<CONFIG:Release>:-O3> $<$<BOOL:${ISODECK_WERROR}>:-Werror>
  $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-mpopcnt>)
add_dependencies(isodeck isodeck-check)

include(cmake/Install.cmake)
include(cmake/Fuzz.cmake)
if(ISODECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(ISODECK_PYTHON)
  add_subdirectory(python)
endif()
