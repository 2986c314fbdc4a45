cmake_minimum_required(VERSION 3.24)
project(gridwalk VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Finds the provably best route through a grid")

option(BUILD_TESTING "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GRIDWALK_COMMAND "Build the gridwalk command" ON)
option(GRIDWALK_BENCHMARKS "Build the benchmarks" OFF)
set(GRIDWALK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(cmake/flags.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(src)
if(GRIDWALK_COMMAND)
  add_subdirectory(cli)
endif()
if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GRIDWALK_BENCHMARKS)
  add_subdirectory(bench)
endif()

include(cmake/install.cmake)
