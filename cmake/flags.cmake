set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# GCC 11 and Clang 14 are the oldest that have been tried. The other two limits are estimates.
set(oldest_GNU 11)
set(oldest_Clang 14)
set(oldest_AppleClang 15)
set(oldest_MSVC 19.30)
set(oldest ${oldest_${CMAKE_CXX_COMPILER_ID}})
if(oldest AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest)
  message(FATAL_ERROR "gridwalk needs version ${oldest} or later of this compiler "
    "(${CMAKE_CXX_COMPILER_ID}), not ${CMAKE_CXX_COMPILER_VERSION}. CXX chooses another.")
endif()

# A fused multiply-add rounds once where the plain sum rounds twice, which would change scores.
if(MSVC)
  add_compile_options(/fp:precise /utf-8 /permissive- /bigobj
                      $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>
                      $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
else()
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-Wall;-Wextra;-Wshadow>")
endif()
# GCC collects its own garbage so often that a tenth of the build goes into that.
add_compile_options(
  $<$<AND:$<CONFIG:Release>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:--param=ggc-min-heapsize=500000>)
# A wheel cannot count on the version of MSVC's runtime that a machine has.
if(SKBUILD)
  set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded)
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
endif()
# GCC spills vectors as if the stack were aligned for them, and on Windows it does not align it.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move>)
endif()

if(GRIDWALK_SANITIZE)
  add_compile_options(-fsanitize=${GRIDWALK_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GRIDWALK_SANITIZE})
endif()

# Most of the time that a source takes goes into these headers.
function(gridwalk_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <cmath> <filesystem>
    <functional> <map> <memory> <optional> <span> <string> <thread> <variant> <vector> ${ARGN})
endfunction()

# The sources below this folder, without those for other systems.
function(gridwalk_find_sources variable)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows.cpp$")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Small sources share most of their template instances, so each folder's are compiled as one. Vector
# code includes itself once for each instruction set, and has to stay apart. CMAKE_UNITY_BUILD=OFF
# keeps every source apart, which rebuilds sooner after an edit.
function(gridwalk_compile_by_folder target)
  if(DEFINED CMAKE_UNITY_BUILD AND NOT CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} vector_code REGEX "hwy/foreach_target.h" LIMIT_COUNT 1)
    if(NOT vector_code)
      cmake_path(GET source PARENT_PATH folder)
      string(MAKE_C_IDENTIFIER "${target}/${folder}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
