# Solutions with a bug that their argument names. The tests in ../cli run them through the judge,
# thousands of times, so they do without the sanitizers' slow start.
set_directory_properties(PROPERTIES LINK_OPTIONS "")
add_compile_options(-fno-sanitize=all)

add_executable(wrong_cow_solitaire wrong_cow_solitaire.cpp)
add_executable(wrong_marbles wrong_marbles.cpp)
