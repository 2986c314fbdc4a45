add_library(gridwalk STATIC
  collect/collect.cpp
  collect/components.cpp
  collect/graph.cpp
  collect/tour.cpp
  dijkstra/dijkstra.cpp
  explanation.cpp
  games.cpp
  message.cpp
  presets.cpp
  problem.cpp
  replay.cpp
  solve.cpp
  survey.cpp
  sweep/geometry.cpp
  sweep/plane.cpp
  sweep/stage_cells.cpp
  sweep/sweep.cpp
  sweep/vector_kernels.cpp
  target.cpp
  utf8.cpp
  verify.cpp
  words.cpp
  workers.cpp)
add_library(gridwalk::gridwalk ALIAS gridwalk)
add_subdirectory(formats)
add_subdirectory(render)

set_target_properties(gridwalk PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(gridwalk PUBLIC cxx_std_20)
target_include_directories(gridwalk
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
gridwalk_use_headers(gridwalk highway fast_float stb)
find_package(Threads REQUIRED)
target_link_libraries(gridwalk PRIVATE Threads::Threads)

# For the fronts, tests and benchmarks, which may include the headers under src/.
add_library(gridwalk_internals INTERFACE)
target_include_directories(gridwalk_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gridwalk_internals INTERFACE gridwalk)
