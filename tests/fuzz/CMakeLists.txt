target_sources(test-fuzz PRIVATE readers.cpp)

option(SKERRY_FUZZ "Build the libFuzzer program; needs clang" OFF)
if(SKERRY_FUZZ)
  # Only the readers are compiled again with coverage, which would slow all the rest down.
  set(lib ${PROJECT_SOURCE_DIR}/lib/src)
  file(GLOB readers CONFIGURE_DEPENDS ${lib}/data/*.cpp ${lib}/columns/*.cpp ${lib}/csv/*.cpp
       ${lib}/base/text.cpp ${lib}/model/input_reader.cpp ${lib}/model/new_rows.cpp ${lib}/model/model*.cpp
       ${lib}/base/settings.cpp ${lib}/methods/rprop.cpp ${lib}/study/run_file.cpp)
  add_executable(fuzzer EXCLUDE_FROM_ALL libfuzzer.cpp readers.cpp ${readers})
  target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzzer PRIVATE skerry_internals nlohmann_json::nlohmann_json)
endif()
