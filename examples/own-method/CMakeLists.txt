cmake_minimum_required(VERSION 3.25)
project(own-method LANGUAGES CXX)

# Takes an installed Skerry if there is one, and otherwise builds it from -DSKERRY_URL=<git URL>.
set(SKERRY_TAG main CACHE STRING "Branch, tag or commit of Skerry")
include(FetchContent)
FetchContent_Declare(skerry GIT_REPOSITORY "${SKERRY_URL}" GIT_TAG ${SKERRY_TAG} FIND_PACKAGE_ARGS)
FetchContent_MakeAvailable(skerry)

add_executable(own-method main.cpp)
target_link_libraries(own-method PRIVATE skerry::skerry)

if(TARGET skerry::cli)
  add_executable(jade jade.cpp)
  target_link_libraries(jade PRIVATE skerry::cli)
endif()
