set(INSTALL_GTEST OFF)
FetchContent_MakeAvailable(googletest)
include(GoogleTest)
# Where GoogleTest is built here, its warnings are not this project's.
foreach(library gtest gtest_main gmock gmock_main)
  if(TARGET ${library})
    target_compile_options(${library} PRIVATE -w)
  endif()
endforeach()

# Two parts of the library that gave one name to different types would link, and then misbehave.
# A file that includes every header makes that an error.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.hpp)
list(FILTER headers EXCLUDE REGEX "/(vector[a-z_]*|[a-z_]*_inl).hpp$")
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_link_libraries(all_headers PRIVATE gridwalk_internals)

add_subdirectory(compatibility)
add_subdirectory(engine)
add_subdirectory(formats)
add_subdirectory(fuzz)
add_subdirectory(package)
add_subdirectory(solutions)
# The tests in cli/ are run by pytest.
