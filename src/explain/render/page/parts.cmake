# The page's parts, for this page and for the playground: `page_style`, `stage` and `page_script`.
function(gridwalk_read_files variable folder)
  set(joined "")
  foreach(name IN LISTS ARGN)
    file(READ ${folder}/${name} text)
    string(APPEND joined "${text}\n")
    if(NOT CMAKE_SCRIPT_MODE_FILE)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
    endif()
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

gridwalk_read_files(page_style ${CMAKE_CURRENT_LIST_DIR} page.css)
gridwalk_read_files(stage ${CMAKE_CURRENT_LIST_DIR} stage.html)
gridwalk_read_files(page_script ${CMAKE_CURRENT_LIST_DIR}
  facts.js faces.js board.js lessons.js forwards.js prediction.js attempt.js main.js)
