add_dependencies(test-cli skerry-cli)
target_compile_definitions(test-cli PRIVATE SKERRY_CLI="$<TARGET_FILE:skerry-cli>")
