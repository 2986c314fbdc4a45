gridwalk_find_sources(sources)
add_executable(gridwalk_web ${sources})
target_compile_definitions(gridwalk_web PRIVATE GRIDWALK_VERSION="${PROJECT_VERSION}")
target_link_libraries(gridwalk_web PRIVATE gridwalk_internals)
gridwalk_use_headers(gridwalk_web nlohmann_json)
# Any other compiler serves only to give clang-tidy its commands.
if(NOT EMSCRIPTEN)
  return()
endif()

target_link_options(gridwalk_web PRIVATE --no-entry -sENVIRONMENT=worker -sMODULARIZE
  -sEXPORT_NAME=startEngine -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_gridwalk_answer -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -Wno-version-check)

set(lessons ${PROJECT_SOURCE_DIR}/src/explain/render/page)
file(GLOB parts CONFIGURE_DEPENDS page/* ${lessons}/*)
set(page ${PROJECT_BINARY_DIR}/gridwalk.html)
add_custom_command(OUTPUT ${page}
  COMMAND ${CMAKE_COMMAND} -Dengine=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} -Dlessons=${lessons}
          -Demscripten=${EMSCRIPTEN_ROOT_PATH} -Doutput=${page} -P ${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake
  DEPENDS gridwalk_web assemble.cmake ${parts})
add_custom_target(playground ALL DEPENDS ${page})
