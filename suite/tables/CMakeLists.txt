set(tables cancer cv regularization holdout penalties future switching epnet beyond optimizers)

list(TRANSFORM tables APPEND .cpp OUTPUT_VARIABLE sources)
add_library(skerry_tables STATIC ${sources})
target_link_libraries(skerry_tables PUBLIC skerry_harness)

foreach(table IN LISTS tables)
  add_executable(table-${table} main.cpp)
  target_compile_definitions(table-${table} PRIVATE SKERRY_TABLE=table_${table})
  target_link_libraries(table-${table} PRIVATE skerry_tables)
  if(SKERRY_TESTS)
    add_test(NAME table-${table}
             COMMAND table-${table} --runs 2 --protocol holdout --set max-evaluations=1000)
    set_tests_properties(table-${table} PROPERTIES LABELS table)
  endif()
endforeach()
