add_executable(format_tests
  agreement_test.cpp
  ambiguity_test.cpp
  answer_test.cpp
  board_test.cpp
  cards_test.cpp
  columns_test.cpp
  dress_test.cpp
  exports_test.cpp
  files_test.cpp
  maps_test.cpp
  reading.cpp
  saved_tables_test.cpp
  table_test.cpp
  text_test.cpp)
target_link_libraries(format_tests PRIVATE gridwalk_internals GTest::gmock GTest::gtest_main)
gridwalk_precompile(format_tests <gmock/gmock.h>)
gtest_discover_tests(format_tests DISCOVERY_MODE PRE_TEST)
