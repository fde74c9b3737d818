find_package(Eigen3 REQUIRED NO_MODULE)
find_package(hwy REQUIRED)
find_package(Pagmo QUIET)

add_library(skerry_bench STATIC bench.cpp problems.cpp)
target_link_libraries(skerry_bench PUBLIC skerry_harness)

function(add_bench name)
  add_executable(bench-${name} ${name}.cpp ${ARGN})
  target_link_libraries(bench-${name} PRIVATE skerry_bench)
  if(SKERRY_TESTS)
    add_test(NAME bench-${name} COMMAND bench-${name} --quick)
    set_tests_properties(bench-${name} PROPERTIES LABELS bench)
  endif()
endfunction()

add_bench(fitness fma_peak.cpp)
target_link_libraries(bench-fitness PRIVATE hwy::hwy)
add_bench(scaling scaling_growth.cpp scaling_jobs.cpp)
add_bench(interfaces workbench.cpp)
add_dependencies(bench-interfaces skerry-cli ttest-report)
target_link_libraries(bench-interfaces PRIVATE ${CMAKE_DL_LIBS})

if(Pagmo_FOUND)
  # pagmo's cmaes holds Eigen members, so it must be destroyed by code that is built as pagmo was,
  # without -march=native.
  add_library(skerry_pagmo_search SHARED pagmo_search.cpp)
  target_compile_options(skerry_pagmo_search PRIVATE -O3 -fvisibility=hidden)
  target_include_directories(skerry_pagmo_search PRIVATE ${PROJECT_SOURCE_DIR}/suite)
  target_link_libraries(skerry_pagmo_search PRIVATE Pagmo::pagmo)
  # The peer's fitness is tuned to this CPU. In a library of its own, none of its inline functions
  # can stand in for Skerry's or pagmo's.
  add_library(skerry_pagmo_peer SHARED pagmo_peer.cpp)
  target_compile_options(skerry_pagmo_peer PRIVATE -O3 -ffp-contract=fast -fvisibility=hidden
    $<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:-march=native>)
  target_include_directories(skerry_pagmo_peer PRIVATE ${PROJECT_SOURCE_DIR}/lib/include ${PROJECT_SOURCE_DIR}/suite)
  target_link_libraries(skerry_pagmo_peer PRIVATE skerry_pagmo_search Eigen3::Eigen)
  add_bench(peers landscape_peers.cpp optimizer_peers.cpp tuned_peer.cpp)
  # It measures pagmo on the functions that the tests hold our optimisers to.
  target_include_directories(bench-peers PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(bench-peers PRIVATE skerry_pagmo_peer skerry_pagmo_search nlohmann_json::nlohmann_json)
else()
  message(STATUS "pagmo was not found, so bench-peers is not built")
endif()
