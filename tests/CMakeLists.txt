set(INSTALL_GTEST OFF)
FetchContent_MakeAvailable(googletest)
include(GoogleTest)
# Where GoogleTest is built here, its warnings are not this project's.
foreach(library gtest gtest_main gmock gmock_main)
  if(TARGET ${library})
    target_compile_options(${library} PRIVATE -w)
  endif()
endforeach()

add_subdirectory(engine)
add_subdirectory(formats)
add_subdirectory(fuzz)
add_subdirectory(package)
add_subdirectory(solutions)
# The tests in cli/ are run by pytest.
