add_test(NAME fetch-proben1 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fetch_test.sh)
set_tests_properties(fetch-proben1 PROPERTIES LABELS script)

if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME layout COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layout_test.sh ${CMAKE_CXX_COMPILER})
  set_tests_properties(layout PROPERTIES LABELS script)
endif()

if(SKERRY_SUITE AND MPI_CXX_FOUND)
  add_test(NAME two-ranks COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/ranks_test.sh
                                  ${MPIEXEC_EXECUTABLE} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  set_tests_properties(two-ranks PROPERTIES LABELS script TIMEOUT 120)
endif()

if(SKERRY_SUITE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME launch COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/launch_test.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
                               $<$<BOOL:${MPI_CXX_FOUND}>:${MPIEXEC_EXECUTABLE}>)
  set_tests_properties(launch PROPERTIES LABELS script TIMEOUT 120)
endif()
