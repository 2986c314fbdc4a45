option(GRIDWALK_STATIC_MODULE "Link GCC's C++ library into the module, for a portable wheel" OFF)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED HINTS ${Python_SITELIB})

# nanobind takes the stable ABI from Python 3.12 on, and ignores the request before.
nanobind_add_module(_core STABLE_ABI NB_STATIC NB_SUPPRESS_WARNINGS
                    binding.cpp calls.cpp grids.cpp maps.cpp results.cpp rules.cpp sequences.cpp
                    speech.cpp)
get_target_property(nanobind _core LINK_LIBRARIES)
target_compile_options(${nanobind} PRIVATE -w)
if(MINGW)
  target_link_options(_core PRIVATE -static)
  # Before 3.12, Python's headers see 64 bits only under MSVC, and would misread large integers.
  target_compile_definitions(${nanobind} PUBLIC MS_WIN64=)
elseif(GRIDWALK_STATIC_MODULE)
  target_link_options(_core PRIVATE -static-libstdc++ -Wl,--exclude-libs,ALL)
endif()
target_link_libraries(_core PRIVATE gridwalk_internals)
target_compile_definitions(_core PRIVATE GRIDWALK_VERSION="${PROJECT_VERSION}")

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION gridwalk COMPONENT wheel)
  install(TARGETS gridwalk_command RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
else()
  # The module lands among links to the package's sources, so this build folder can be imported.
  set(package ${CMAKE_CURRENT_BINARY_DIR}/gridwalk)
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
  file(MAKE_DIRECTORY ${package})
  file(GLOB sources CONFIGURE_DEPENDS gridwalk/*.py gridwalk/_subtitles)
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC COPY_ON_ERROR)
  endforeach()
endif()
