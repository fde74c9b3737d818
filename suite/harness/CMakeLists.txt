add_library(skerry_harness STATIC benchmarks.cpp table_program.cpp)
target_include_directories(skerry_harness PUBLIC ${PROJECT_SOURCE_DIR}/suite)
target_link_libraries(skerry_harness PUBLIC skerry_cli skerry_internals PRIVATE benchmark::benchmark)

# The programs find their data beside bin/, in the build tree as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/skerry)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/datasets ${PROJECT_BINARY_DIR}/share/skerry/datasets SYMBOLIC)
