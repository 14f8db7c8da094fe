# The public library, the manual, and what `cmake --install` and CPack ship.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# A shared library that holds the solver, so that its users need none of the solver's headers.
file(GLOB api_sources CONFIGURE_DEPENDS solver/app/library/*.cpp)
add_library(isodeck_api SHARED ${api_sources})
target_link_libraries(isodeck_api PRIVATE isodeck_solver)
target_include_directories(isodeck_api PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(isodeck_api PUBLIC cxx_std_17)
target_link_options(isodeck_api PRIVATE LINKER:--exclude-libs,ALL)
# The header only ever gains, so a program that was built against any release links to this one.
set_target_properties(isodeck_api PROPERTIES OUTPUT_NAME isodeck EXPORT_NAME isodeck
  VERSION ${PROJECT_VERSION} SOVERSION 1)
# Libraries from a conda environment must still be found after installing.
set_target_properties(isodeck isodeck-check isodeck_api PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/isodeck)
write_basic_package_version_file(isodeckConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS isodeck isodeck-check)
install(TARGETS isodeck_api EXPORT isodeck_targets)
install(EXPORT isodeck_targets NAMESPACE isodeck:: FILE isodeckConfig.cmake
        DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/isodeckConfigVersion.cmake DESTINATION ${package_folder})
install(DIRECTORY include/isodeck TYPE INCLUDE)
install(DIRECTORY experiments DESTINATION ${CMAKE_INSTALL_DATADIR}/isodeck)
install(DIRECTORY checker docs examples results TYPE DOC)
install(FILES README.md CHANGELOG.md CITATION.cff TYPE DOC OPTIONAL)

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  file(GLOB manual_sources CONFIGURE_DEPENDS solver/app/manual/*.cpp)
  add_executable(isodeck_manual ${manual_sources})
  target_link_libraries(isodeck_manual PRIVATE isodeck_solver)
  add_custom_command(OUTPUT isodeck.1 isodeck.bash
    COMMAND isodeck_manual isodeck.1 isodeck.bash DEPENDS isodeck_manual VERBATIM)
  add_custom_target(manual ALL DEPENDS isodeck.1 isodeck.bash)
  install(FILES ${PROJECT_BINARY_DIR}/isodeck.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/isodeck.bash RENAME isodeck
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
# A .deb names Debian's packages as its dependencies, so it needs a build against those.
if(DPKG_SHLIBDEPS AND NAUTY_LIBRARY MATCHES "^/(usr/)?lib")
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The isodeck project")
set(CPACK_PACKAGE_VENDOR ${CPACK_PACKAGE_CONTACT})
set(CPACK_PACKAGE_DESCRIPTION "Counts, lists and compares hands of cards up to symmetry, proves and
searches for caps, and studies magic squares, the card games and Quarto.")
set(CPACK_PACKAGE_FILE_NAME isodeck-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gnuplot-nox, librsvg2-bin")
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
