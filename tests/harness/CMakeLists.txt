target_link_libraries(test-harness PRIVATE skerry_report)
target_compile_definitions(test-harness PRIVATE SKERRY_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(test-harness table-cancer table-cv table-epnet table-optimizers skerry-cli paper-report ttest-report)
