find_package(Boost 1.70 REQUIRED CONFIG)

add_executable(gridwalk_bench boost_peer.cpp cliffs.cpp main.cpp race.cpp searches.cpp sweeps.cpp)
target_link_libraries(gridwalk_bench PRIVATE gridwalk_internals Boost::headers)

add_executable(bench_empty empty.cpp)
add_executable(bench_plain_cards plain_cards.cpp)
