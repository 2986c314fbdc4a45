add_executable(percolation percolation.cpp)
target_link_libraries(percolation PRIVATE gridwalk::gridwalk)
add_test(NAME Example.Percolation COMMAND percolation)

# Contest solutions, which use nothing of gridwalk. The tests run them through `gridwalk judge`.
add_executable(cow_solitaire cow_solitaire.cpp)
add_executable(marbles marbles.cpp)
add_executable(grid_paths grid_paths.cpp)
add_executable(tolls tolls.cpp)
add_executable(topcoder_main topcoder_main.cpp)
target_compile_definitions(topcoder_main PRIVATE SOLUTION="gridwalk/games.hpp"
                           GAME=gridwalk::MarbleCollectionGame)
target_link_libraries(topcoder_main PRIVATE gridwalk::gridwalk)
