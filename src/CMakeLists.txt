gridwalk_find_sources(sources)
add_library(gridwalk STATIC ${sources})
add_library(gridwalk::gridwalk ALIAS gridwalk)
include(explain/render/page/embed.cmake)
set_target_properties(gridwalk PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(gridwalk PUBLIC cxx_std_20)
target_include_directories(gridwalk
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# Where a short inner loop happens to begin would otherwise change its time by a tenth.
if(NOT MSVC)
  set_source_files_properties(cells/stored_loads.cpp solvers/sweep/vector_kernels.cpp
                              PROPERTIES COMPILE_OPTIONS -falign-loops=64)
  # GCC vectorises a loop with a comparison only if that may not trap. No result changes.
  set_source_files_properties(cells/move_costs.cpp cells/squares.cpp
                              PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
endif()
# In these unrolled kernels, the checks on pointers take minutes to compile. AddressSanitizer
# still checks each access.
if(GRIDWALK_SANITIZE MATCHES undefined)
  set_property(SOURCE solvers/sweep/vector_kernels.cpp solvers/warp/envelopes.cpp solvers/warp/loops.cpp
    APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=alignment,null,object-size,pointer-overflow)
endif()
gridwalk_precompile(gridwalk)
gridwalk_compile_by_folder(gridwalk ${sources})
gridwalk_use_headers(gridwalk highway fast_float nlohmann_json utfcpp stb)
find_package(Threads REQUIRED)
target_link_libraries(gridwalk PRIVATE Threads::Threads)

# For the fronts, tests and benchmarks, which may include the headers under src/.
add_library(gridwalk_internals INTERFACE)
target_include_directories(gridwalk_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gridwalk_internals INTERFACE gridwalk)
