# Joins the page's files into one string, which html.cpp includes.
include(${CMAKE_CURRENT_LIST_DIR}/parts.cmake)
gridwalk_read_files(page ${CMAKE_CURRENT_LIST_DIR} page.html)
string(CONFIGURE "${page}" page @ONLY)
# Written as characters, because MSVC limits the length of a string literal.
string(HEX "${page}" page)
string(REGEX REPLACE ".." "'\\\\x\\0'," page "${page}")
file(CONFIGURE OUTPUT page.inc CONTENT "{@page@ 0}\n" @ONLY)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/../html.cpp
                            PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
