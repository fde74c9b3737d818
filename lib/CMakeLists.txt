find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Boost REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/threefry.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(skerry STATIC ${sources})
add_library(skerry::skerry ALIAS skerry)
target_compile_features(skerry PUBLIC cxx_std_20)
target_include_directories(skerry PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
# It can go into a shared object. Nothing may replace its functions there, so they can still be inlined.
set_target_properties(skerry PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(skerry PRIVATE -fno-semantic-interposition)
target_include_directories(skerry SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
# Eigen's sums depend on its threads and on the cache sizes that it detects.
target_compile_definitions(skerry PRIVATE EIGEN_DONT_PARALLELIZE EIGEN_NO_CPUID)
target_link_libraries(skerry
  PUBLIC OpenMP::OpenMP_CXX fmt::fmt
  PRIVATE hwy::hwy Iconv::Iconv ${CSV_LIBRARY} ${UTF8PROC_LIBRARY}
          "$<BUILD_INTERFACE:Eigen3::Eigen;nlohmann_json::nlohmann_json;Boost::headers>")
# Inside a project that sets no build type, the library would be tens of times slower.
target_compile_options(skerry PRIVATE $<$<CONFIG:>:-O3 -DNDEBUG>)
# The x86 targets are AVX-512, AVX2 and the portable one; each further target costs build time.
target_compile_definitions(skerry PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # Highway compiles its NEON target with +crypto, which g++ does not pass on to implicit
  # constructors. No such instruction is used.
  target_compile_options(skerry PRIVATE -march=armv8-a+crypto)
  target_compile_definitions(skerry PRIVATE HWY_COMPILE_ALL_ATTAINABLE)
endif()

set(stamp ${CMAKE_CURRENT_BINARY_DIR}/stamp/skerry_build.hpp)
add_custom_target(skerry_stamp BYPRODUCTS ${stamp} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${stamp} -DSOURCE=${PROJECT_SOURCE_DIR}
          -DVERSION=${PROJECT_VERSION}
          "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
          -P ${PROJECT_SOURCE_DIR}/cmake/stamp.cmake)
add_dependencies(skerry skerry_stamp)
set_source_files_properties(src/study/provenance.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/stamp)

if(MPI_CXX_FOUND)
  target_link_libraries(skerry PRIVATE MPI::MPI_CXX)
  set_source_files_properties(src/study/ranks.cpp PROPERTIES COMPILE_DEFINITIONS SKERRY_MPI)
endif()

# The programs and the tests may also include the private headers.
add_library(skerry_internals INTERFACE)
target_include_directories(skerry_internals INTERFACE src)
target_link_libraries(skerry_internals INTERFACE skerry)
