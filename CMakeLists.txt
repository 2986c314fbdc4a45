cmake_minimum_required(VERSION 3.24)
project(gridwalk VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Finds the provably best route through a grid")

option(BUILD_TESTING "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GRIDWALK_COMMAND "Build the gridwalk command" ON)
option(GRIDWALK_BENCHMARKS "Build the benchmarks" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# A fused multiply-add rounds once where the plain sum rounds twice, which would change scores.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow)

include(GNUInstallDirs)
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
