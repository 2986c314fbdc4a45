set(INSTALL_GTEST OFF)
FetchContent_MakeAvailable(googletest)
include(GoogleTest)

add_subdirectory(engine)
add_subdirectory(formats)
add_subdirectory(fuzz)
add_subdirectory(package)
add_subdirectory(solutions)
# The tests in cli/ are run by pytest.
