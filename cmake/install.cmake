# What `cmake --install` and CPack's .deb hold. The target skerry_installed builds just that.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/skerry)
install(TARGETS skerry EXPORT skerry-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT skerry-targets NAMESPACE skerry:: DESTINATION ${package_folder})
# The headers left out are private to the kernel, and need Highway or Random123.
install(DIRECTORY lib/skerry TYPE INCLUDE FILES_MATCHING PATTERN *.hpp
        PATTERN *-inl.hpp EXCLUDE PATTERN threefry.hpp EXCLUDE)
configure_file(cmake/skerry-config.cmake.in cmake/skerry-config.cmake @ONLY)
write_basic_package_version_file(cmake/skerry-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/cmake/skerry-config.cmake
              ${PROJECT_BINARY_DIR}/cmake/skerry-config-version.cmake DESTINATION ${package_folder})
install(FILES LICENSE CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
add_custom_target(skerry_installed)
add_dependencies(skerry_installed skerry)

if(SKERRY_SUITE)
  # The programs look for their data at ../share/skerry/datasets, so these two paths are fixed.
  install(DIRECTORY datasets DESTINATION share/skerry)
  # The speed benchmarks stay in the build tree: their peers are compiled for this very CPU.
  get_directory_property(folders DIRECTORY suite SUBDIRECTORIES)
  list(FILTER folders EXCLUDE REGEX /bench$)
  foreach(folder IN LISTS folders)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_target_property(type ${target} TYPE)
      if(type STREQUAL EXECUTABLE)
        install(TARGETS ${target} DESTINATION bin)
        add_dependencies(skerry_installed ${target})
      endif()
    endforeach()
  endforeach()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Skerry authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libfmt-dev, libhwy-dev, libcsv-dev, libutf8proc-dev, gnuplot-nox | gnuplot")
if(MPI_CXX_FOUND)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libopenmpi-dev")
endif()
include(CPack)
