add_executable(percolation percolation.cpp)
target_link_libraries(percolation PRIVATE gridwalk::gridwalk)
add_test(NAME Example.Percolation COMMAND percolation)
