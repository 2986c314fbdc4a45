# Compiled in every build, so that the targets cannot fall behind the code.
add_library(fuzz_targets OBJECT fuzz.cpp)
target_link_libraries(fuzz_targets PUBLIC gridwalk_internals)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT GRIDWALK_SANITIZE MATCHES "address")
  return()
endif()

# Coverage guides the fuzzer only where it reads input. In the kernels it would slow every test.
get_target_property(readers gridwalk SOURCES)
list(FILTER readers INCLUDE REGEX "^formats/")
list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/src/)
set_source_files_properties(${readers} ${PROJECT_SOURCE_DIR}/src/api/replay.cpp
  TARGET_DIRECTORY gridwalk
  PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_PRECOMPILE_HEADERS ON)

add_executable(gridwalk_fuzz)
target_link_libraries(gridwalk_fuzz PRIVATE fuzz_targets)
target_link_options(gridwalk_fuzz PRIVATE -fsanitize=fuzzer)

foreach(target cards board table npy series asc map queries answer)
  add_test(NAME Fuzz.${target}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:gridwalk_fuzz> ${target}
                   -seed=1 -runs=10000)
endforeach()
