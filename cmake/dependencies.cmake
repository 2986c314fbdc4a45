# The source distribution carries its dependencies in vendor/. Otherwise each comes from the system
# if it is there, else from upstream at a release tag, which needs git.
include(FetchContent)

# SOURCE_SUBDIR names a folder that has no CMakeLists.txt, so these projects are never built.
FetchContent_Declare(highway
  GIT_REPOSITORY https://github.com/google/highway.git GIT_TAG 1.0.3 GIT_SHALLOW ON
  SOURCE_SUBDIR hwy
  FIND_PACKAGE_ARGS NAMES hwy)
FetchContent_Declare(fast_float
  GIT_REPOSITORY https://github.com/fastfloat/fast_float.git GIT_TAG v3.9.0 GIT_SHALLOW ON
  SOURCE_SUBDIR include
  FIND_PACKAGE_ARGS NAMES FastFloat)
FetchContent_Declare(cli11
  GIT_REPOSITORY https://github.com/CLIUtils/CLI11.git GIT_TAG v2.1.2 GIT_SHALLOW ON
  SOURCE_SUBDIR include
  FIND_PACKAGE_ARGS NAMES CLI11)
FetchContent_Declare(nlohmann_json
  GIT_REPOSITORY https://github.com/nlohmann/json.git GIT_TAG v3.11.2 GIT_SHALLOW ON
  SOURCE_SUBDIR include
  FIND_PACKAGE_ARGS NAMES nlohmann_json)
# The name of utfcpp's CMake target differs between its versions, so its headers are looked for.
FetchContent_Declare(utfcpp
  GIT_REPOSITORY https://github.com/nemtrif/utfcpp.git GIT_TAG v3.2.3 GIT_SHALLOW ON
  SOURCE_SUBDIR source)
find_path(GRIDWALK_UTFCPP_HEADERS utf8/checked.h PATH_SUFFIXES utf8cpp)
# stb has neither release tags nor a CMake package.
FetchContent_Declare(stb
  GIT_REPOSITORY https://github.com/nothings/stb.git
  GIT_TAG 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
find_path(GRIDWALK_STB_HEADERS stb_image_write.h PATH_SUFFIXES stb)

FetchContent_Declare(googletest
  GIT_REPOSITORY https://github.com/google/googletest.git GIT_TAG release-1.12.1 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS NAMES GTest)

# gridwalk_use_headers(<target> highway|fast_float|cli11|nlohmann_json|utfcpp|stb...)
#
# Adds include paths and links nothing: Highway's shared library would slow every start, and the
# installed package would have to find whatever is linked.
function(gridwalk_use_headers target)
  set(highway_target hwy::hwy)
  set(highway_folder .)
  set(fast_float_target FastFloat::fast_float)
  set(fast_float_folder include)
  set(cli11_target CLI11::CLI11)
  set(cli11_folder include)
  set(nlohmann_json_target nlohmann_json::nlohmann_json)
  set(nlohmann_json_folder include)
  set(utfcpp_found ${GRIDWALK_UTFCPP_HEADERS})
  set(utfcpp_folder source)
  set(stb_found ${GRIDWALK_STB_HEADERS})
  set(stb_folder .)

  foreach(name IN LISTS ARGN)
    set(vendored ${PROJECT_SOURCE_DIR}/vendor/${name})
    if(EXISTS ${vendored})
      target_include_directories(${target} SYSTEM PRIVATE ${vendored}/${${name}_folder})
      continue()
    endif()
    if(${name}_found)
      target_include_directories(${target} SYSTEM PRIVATE ${${name}_found})
      continue()
    endif()
    FetchContent_MakeAvailable(${name})
    FetchContent_GetProperties(${name} SOURCE_DIR fetched)
    if(fetched)
      set(headers ${fetched}/${${name}_folder})
    else()
      # An imported target is visible only below the folder that found it.
      if(NOT TARGET ${${name}_target})
        string(REGEX REPLACE "::.*" "" package ${${name}_target})
        find_package(${package} CONFIG REQUIRED)
      endif()
      get_target_property(headers ${${name}_target} INTERFACE_INCLUDE_DIRECTORIES)
    endif()
    target_include_directories(${target} SYSTEM PRIVATE ${headers})
  endforeach()
endfunction()
