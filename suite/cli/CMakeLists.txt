find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# All of the programs' code that needs no Google Benchmark, as one library that users can link too.
set(suite ${PROJECT_SOURCE_DIR}/suite)
file(GLOB sources CONFIGURE_DEPENDS *.cpp ${suite}/program/*.cpp ${suite}/harness/*.cpp
                                    ${suite}/scaling/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|benchmarks|table_program)[.]cpp$")
add_library(skerry_cli STATIC ${sources})
add_library(skerry::cli ALIAS skerry_cli)
set_target_properties(skerry_cli PROPERTIES EXPORT_NAME cli POSITION_INDEPENDENT_CODE ON)
target_include_directories(skerry_cli PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                      PRIVATE ${suite})
target_compile_definitions(skerry_cli PRIVATE SKERRY_VERSION="${PROJECT_VERSION}")
target_link_libraries(skerry_cli PUBLIC skerry
  PRIVATE "$<BUILD_INTERFACE:skerry_internals;CLI11::CLI11;nlohmann_json::nlohmann_json>")
if(MPI_CXX_FOUND)
  target_link_libraries(skerry_cli PRIVATE MPI::MPI_CXX)
  set_source_files_properties(${suite}/program/join.cpp PROPERTIES COMPILE_DEFINITIONS SKERRY_MPI)
endif()

# The library already has the target name `skerry`.
add_executable(skerry-cli main.cpp)
set_target_properties(skerry-cli PROPERTIES OUTPUT_NAME skerry)
target_link_libraries(skerry-cli PRIVATE skerry_cli)
