cmake_minimum_required(VERSION 3.25)
project(skerry VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Evolves very small neural classifiers, weights and architecture together")

option(SKERRY_SUITE "Build the programs: skerry, the tables and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SKERRY_TESTS "Build the tests" ${SKERRY_SUITE})
option(SKERRY_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(SKERRY_MPI "Spread studies over MPI ranks, if MPI is found" ON)
option(SKERRY_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A contracted multiply-add rounds differently, so results would depend on the compiler's choices.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
                    -Wno-missing-field-initializers $<$<BOOL:${SKERRY_WERROR}>:-Werror>)
# clang warns of each `omp simd` loop that it leaves scalar, as it must under a sanitizer.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)

if(SKERRY_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
else()
  set(MPI_CXX_FOUND OFF)
endif()

add_subdirectory(lib)
if(SKERRY_TESTS)
  enable_testing()
endif()
if(SKERRY_SUITE)
  add_subdirectory(suite)
  add_subdirectory(examples)
else()
  # A project that builds Skerry can still link skerry::cli, if it has CLI11.
  find_package(CLI11 QUIET)
  if(CLI11_FOUND)
    add_subdirectory(suite/cli EXCLUDE_FROM_ALL)
  endif()
endif()
if(SKERRY_TESTS)
  add_subdirectory(tests)
endif()
if(SKERRY_INSTALL)
  include(cmake/install.cmake)
endif()
