# Joins the page's files into one string, which html.cpp includes.
function(gridwalk_read_page_files variable)
  set(joined "")
  foreach(name IN LISTS ARGN)
    set(path ${CMAKE_CURRENT_LIST_DIR}/${name})
    file(READ ${path} text)
    string(APPEND joined "${text}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

gridwalk_read_page_files(page_style page.css)
gridwalk_read_page_files(page_script facts.js faces.js board.js lessons.js attempt.js main.js)
gridwalk_read_page_files(page page.html)
string(CONFIGURE "${page}" page @ONLY)
# Written as characters, because MSVC limits the length of a string literal.
string(HEX "${page}" page)
string(REGEX REPLACE ".." "'\\\\x\\0'," page "${page}")
file(CONFIGURE OUTPUT page.inc CONTENT "{@page@ 0}\n" @ONLY)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/../html.cpp
                            PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
