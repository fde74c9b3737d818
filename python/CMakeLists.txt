find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# With this folder's binary folder on PYTHONPATH, `import skerry` works.
set(package ${CMAKE_CURRENT_BINARY_DIR}/skerry)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
pybind11_add_module(skerry-python MODULE NO_EXTRAS ${sources})
set_target_properties(skerry-python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_definitions(skerry-python PRIVATE SKERRY_VERSION="${PROJECT_VERSION}")
target_link_libraries(skerry-python PRIVATE skerry_internals)
# The module exports none of the library, so it cannot clash with another copy in the process.
target_link_options(skerry-python PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} skerry/*.py skerry/*.pyi skerry/py.typed)
foreach(file IN LISTS files)
  configure_file(${file} ${file} COPYONLY)
endforeach()

if(SKBUILD)
  install(TARGETS skerry-python DESTINATION skerry)
else()
  add_executable(time-fit bench/time_fit.cpp)
  set_target_properties(time-fit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(time-fit PRIVATE skerry::skerry)
endif()

if(SKERRY_TESTS AND SKERRY_SUITE)
  file(GLOB tests CONFIGURE_DEPENDS tests/test_*.py)
  foreach(test IN LISTS tests)
    string(REGEX REPLACE ".*/test_(.*)[.]py" "python-\\1" name ${test})
    add_test(NAME ${name} COMMAND Python::Interpreter -B ${test})
    set_tests_properties(${name} PROPERTIES LABELS python TIMEOUT 300 ENVIRONMENT
      "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};SKERRY_COMMAND=$<TARGET_FILE:skerry-cli>")
  endforeach()
endif()
