function(add_example name source library)
  add_executable(example-${name} ${source})
  set_target_properties(example-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(example-${name} PRIVATE ${library})
endfunction()

add_example(classify classify.cpp skerry::skerry)
add_example(jade own-method/jade.cpp skerry::cli)
add_example(own-method own-method/main.cpp skerry::skerry)
if(SKERRY_TESTS)
  add_test(NAME example-classify
           COMMAND example-classify ${PROJECT_SOURCE_DIR}/datasets/cancer.csv diagnosis)
  set_tests_properties(example-classify PROPERTIES PASS_REGULAR_EXPRESSION "first row: benign")
  add_test(NAME example-jade COMMAND example-jade cv ${PROJECT_SOURCE_DIR}/datasets/cancer.csv
                                     --method jade --method ga --repeats 1)
  set_tests_properties(example-jade PROPERTIES PASS_REGULAR_EXPRESSION "cancer +jade +10 +[1-4][.]")
endif()
