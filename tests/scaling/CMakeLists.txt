target_link_libraries(test-scaling PRIVATE skerry_harness)
target_compile_definitions(test-scaling PRIVATE SKERRY_SCALING="$<TARGET_FILE:bench-scaling>")
add_dependencies(test-scaling bench-scaling)
