add_executable(skerry-ablations main.cpp)
target_link_libraries(skerry-ablations PRIVATE skerry_cli skerry_internals)
