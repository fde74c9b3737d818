find_package(Boost REQUIRED COMPONENTS unit_test_framework)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(skerry_test_support OBJECT ${support})
target_include_directories(skerry_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(skerry_test_support PUBLIC SKERRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Test code spends far longer in the optimiser than it does running.
target_compile_options(skerry_test_support PUBLIC -O1)
target_link_libraries(skerry_test_support
  PUBLIC skerry Boost::unit_test_framework nlohmann_json::nlohmann_json)

# Each folder's *_test.cpp files make one program. A folder that needs more has a CMakeLists.txt.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(test-${folder} ${sources})
    set_target_properties(test-${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(test-${folder} PRIVATE skerry_test_support)
    add_test(NAME ${folder} COMMAND test-${folder})
    set_tests_properties(${folder} PROPERTIES LABELS unit)
  endif()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
