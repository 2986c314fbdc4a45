# Joins the engine, the lessons and the playground's own files into one page.
cmake_minimum_required(VERSION 3.24)
include(${lessons}/parts.cmake)
set(own ${CMAKE_CURRENT_LIST_DIR}/page)

execute_process(COMMAND gzip -9n COMMAND base64 INPUT_FILE ${engine}/gridwalk_web.wasm
                OUTPUT_VARIABLE packed_engine COMMAND_ERROR_IS_FATAL ANY)
gridwalk_read_files(engine_script ${engine} gridwalk_web.js)
gridwalk_read_files(worker_script ${own} worker.js)
gridwalk_read_files(playground_style ${own} playground.css)
gridwalk_read_files(playground_script ${own}
  dom.js engine.js examples.js sharing.js form.js painting.js undo.js session.js main.js)
gridwalk_read_files(page ${own} playground.html)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${output} "${page}")
