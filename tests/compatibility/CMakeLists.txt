# Never built here, as pytest compiles it like a user. This gives clang-tidy a compile command.
file(GLOB programs */program.cpp)
add_library(released_programs OBJECT EXCLUDE_FROM_ALL ${programs})
target_link_libraries(released_programs PRIVATE gridwalk::gridwalk)
