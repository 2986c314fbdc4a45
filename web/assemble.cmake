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
  dom.js engine.js examples.js sharing.js form.js painting.js rules.js undo.js session.js main.js)

# Whoever is given the page must get the licence of each library in it.
set(docs /usr/share/doc)
set(notices
  gridwalk ${CMAKE_CURRENT_LIST_DIR}/../LICENSE
  Highway ${docs}/libhwy-dev/copyright
  fast_float ${docs}/libfast-float-dev/copyright
  utfcpp ${docs}/libutfcpp-dev/copyright
  "JSON for Modern C++" ${docs}/nlohmann-json3-dev/copyright
  stb ${docs}/libstb-dev/copyright
  Emscripten ${emscripten}/LICENSE
  musl ${emscripten}/system/lib/libc/musl/COPYRIGHT
  "LLVM's libc++" ${emscripten}/system/lib/libcxx/LICENSE.TXT
  "LLVM's libc++abi" ${emscripten}/system/lib/libcxxabi/LICENSE.TXT
  "LLVM's compiler-rt" ${emscripten}/system/lib/compiler-rt/LICENSE.TXT
  "The Apache License 2.0" /usr/share/common-licenses/Apache-2.0)
while(notices)
  list(POP_FRONT notices name path)
  file(READ ${path} text)
  string(APPEND licences "===== ${name} =====\n\n${text}\n")
endwhile()
string(REPLACE "&" "&amp;" licences "${licences}")
string(REPLACE "<" "&lt;" licences "${licences}")

gridwalk_read_files(page ${own} playground.html)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${output} "${page}")
