file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(gridwalk_command ${sources})
target_include_directories(gridwalk_command PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(gridwalk_command PROPERTIES OUTPUT_NAME gridwalk)
set_property(SOURCE arguments.cpp PROPERTY COMPILE_DEFINITIONS
             GRIDWALK_VERSION="${PROJECT_VERSION}")

target_link_libraries(gridwalk_command PRIVATE gridwalk_internals)
gridwalk_precompile(gridwalk_command)
gridwalk_use_headers(gridwalk_command cli11)

# Loading the shared C++ runtime takes longer than solving a contest's input.
if(NOT GRIDWALK_SANITIZE AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  include(CheckLinkerFlag)
  set(static_runtime -static-libstdc++ -static-libgcc -Wl,--gc-sections)
  check_linker_flag(CXX "${static_runtime}" GRIDWALK_STATIC_RUNTIME)
  if(GRIDWALK_STATIC_RUNTIME)
    target_link_options(gridwalk_command PRIVATE ${static_runtime})
  endif()
endif()

install(TARGETS gridwalk_command)
