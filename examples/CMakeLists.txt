add_executable(example-classify classify.cpp)
set_target_properties(example-classify PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(example-classify PRIVATE skerry::skerry)
if(SKERRY_TESTS)
  add_test(NAME example-classify
           COMMAND example-classify ${PROJECT_SOURCE_DIR}/datasets/cancer.csv diagnosis)
  set_tests_properties(example-classify PROPERTIES PASS_REGULAR_EXPRESSION "first row: benign")
endif()
