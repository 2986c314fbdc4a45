# A sanitized library links only into a sanitized program.
if(UNIX AND NOT GRIDWALK_SANITIZE)
  add_test(NAME Package.ServesAProjectOutsideTheCheckout
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${PROJECT_BINARY_DIR} $<BOOL:${GRIDWALK_COMMAND}>)
  set_property(TEST Package.ServesAProjectOutsideTheCheckout PROPERTY ENVIRONMENT
    CMAKE=${CMAKE_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR} CXX=${CMAKE_CXX_COMPILER})
endif()

# Never built: it gives clang-tidy a compile command.
add_library(gridwalk_consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(gridwalk_consumer PRIVATE gridwalk::gridwalk)
