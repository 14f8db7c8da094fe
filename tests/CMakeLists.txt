# The program itself needs neither of these.
find_package(Catch2 CONFIG QUIET)
find_package(benchmark CONFIG QUIET)

function(add_unavailable_target target library)
  add_custom_target(${target} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E echo "${target} needs ${library}: install it, and run cmake again"
    COMMAND ${CMAKE_COMMAND} -E false)
endfunction()

add_library(test_support STATIC EXCLUDE_FROM_ALL
  support/program.cpp support/kernel_case.cpp support/kernel_table_targets.cpp
  support/listed_group.cpp support/plain_blocks.cpp support/random_problem.cpp)
set_target_properties(test_support PROPERTIES UNITY_BUILD OFF)
target_link_libraries(test_support PRIVATE isodeck_solver)
target_include_directories(test_support PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE
  ISODECK_PROGRAM="$<TARGET_FILE:isodeck>" ISODECK_SOURCE="${PROJECT_SOURCE_DIR}")

if(benchmark_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(isodeck_bench EXCLUDE_FROM_ALL ${sources}
    ${PROJECT_SOURCE_DIR}/solver/app/library/api.cpp)
  # nauty's macros must not leak into a unity build.
  set_source_files_properties(bench/tuned_nauty.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(isodeck_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(isodeck_bench PRIVATE isodeck_solver test_support benchmark::benchmark)
  add_dependencies(isodeck_bench isodeck)
else()
  add_unavailable_target(isodeck_bench "Google Benchmark")
endif()

add_test(NAME setup COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/setup_test ${PROJECT_BINARY_DIR})

if(NOT Catch2_FOUND)
  add_unavailable_target(test_programs Catch2)
  return()
endif()

add_library(test_settings INTERFACE)
target_link_libraries(test_settings INTERFACE isodeck_solver Catch2::Catch2)
target_include_directories(test_settings INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
# Catch2's macros take minutes to optimise; the code under test keeps the build's own flags.
target_compile_options(test_settings INTERFACE -O0)

add_library(test_main STATIC EXCLUDE_FROM_ALL support/main.cpp)
target_link_libraries(test_main PRIVATE test_settings)

# One program for each folder of tests.
file(GLOB_RECURSE entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM entries REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES entries)
list(REMOVE_ITEM entries install)
add_custom_target(test_programs)
foreach(path IN LISTS entries)
  cmake_path(GET path FILENAME folder)
  file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp)
  add_executable(test_${folder} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(test_${folder} PRIVATE test_main test_support test_settings)
  add_dependencies(test_${folder} isodeck)
  add_dependencies(test_programs test_${folder})
  add_test(NAME ${folder} COMMAND test_${folder})
endforeach()

# kernels/isa.cpp does not compile if the flags for one of these processors lose the vector kernels.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  foreach(processor IN ITEMS icelake-server sapphirerapids)
    add_library(isa_${processor} OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/kernels/isa.cpp)
    target_link_libraries(isa_${processor} PRIVATE isodeck_settings)
    target_compile_options(isa_${processor} PRIVATE -march=${processor})
    add_dependencies(test_kernels isa_${processor})
  endforeach()
endif()
