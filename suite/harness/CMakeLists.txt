add_library(skerry_documents STATIC comparison_document.cpp document.cpp escape.cpp plot.cpp published.cpp)
target_link_libraries(skerry_documents PUBLIC skerry_program)

file(GLOB sources CONFIGURE_DEPENDS table*.cpp)
add_library(skerry_harness STATIC benchmarks.cpp outputs.cpp ${sources})
target_link_libraries(skerry_harness PUBLIC skerry_documents PRIVATE benchmark::benchmark)

# The programs find their data beside bin/, in the build tree as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/skerry)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/datasets ${PROJECT_BINARY_DIR}/share/skerry/datasets SYMBOLIC)
