add_library(skerry_documents STATIC comparison_document.cpp document.cpp escape.cpp plot.cpp)
target_link_libraries(skerry_documents PUBLIC skerry_program)
