file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# The library already has the target name `skerry`.
add_executable(skerry-cli ${sources})
set_target_properties(skerry-cli PROPERTIES OUTPUT_NAME skerry)
target_link_libraries(skerry-cli PRIVATE skerry_harness nlohmann_json::nlohmann_json)
