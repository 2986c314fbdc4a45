add_executable(engine_tests
  reference/arithmetic.cpp
  reference/looping.cpp
  reference/one_way.cpp
  reference/problem.cpp
  reference/replay.cpp
  reference/soft.cpp
  reference/walking.cpp
  support/checks.cpp
  support/describe.cpp
  support/random_cells.cpp
  support/random_rules.cpp
  support/rule_samples.cpp
  support/storage.cpp
  batch_test.cpp
  changing_cells_test.cpp
  count_test.cpp
  crossing_test.cpp
  edit_metrics_test.cpp
  edits_test.cpp
  exactness_test.cpp
  large_board_test.cpp
  long_pair_test.cpp
  looping_test.cpp
  map_test.cpp
  plan_test.cpp
  progress_test.cpp
  pruning_test.cpp
  published_test.cpp
  reference_test.cpp
  raster_test.cpp
  refusal_test.cpp
  sequences_test.cpp
  soft_test.cpp
  speech_test.cpp
  steps_test.cpp
  sweep_test.cpp
  transcript_test.cpp
  verify_test.cpp
  walking_test.cpp)
target_include_directories(engine_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
find_package(Threads REQUIRED)
target_link_libraries(engine_tests PRIVATE gridwalk_internals GTest::gtest_main Threads::Threads)
gridwalk_precompile(engine_tests <gtest/gtest.h>)

gtest_discover_tests(engine_tests DISCOVERY_MODE PRE_TEST)
