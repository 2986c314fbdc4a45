# A toolchain that cross-compiles with Zig's Clang, which carries every system's headers.
#
# ZIG names the program, and ZIG_TARGET is x86_64-windows-gnu, x86_64-macos.13.3 or the like. Both
# come from the environment, which CMake's trial builds share.
string(REGEX MATCH "^([^-]+)-(windows|macos)" known "$ENV{ZIG_TARGET}")
if(NOT known OR NOT EXISTS "$ENV{ZIG}")
  message(FATAL_ERROR "Set ZIG to the zig program, and ZIG_TARGET to a Windows or macOS target")
endif()
set(CMAKE_SYSTEM_PROCESSOR ${CMAKE_MATCH_1})
if(CMAKE_MATCH_2 STREQUAL "windows")
  set(CMAKE_SYSTEM_NAME Windows)
else()
  set(CMAKE_SYSTEM_NAME Darwin)
  # With modules on, Apple's math.h and Zig's float.h hide parts of each other.
  set(zig_flags -Xclang -fno-cxx-modules)
  set(CMAKE_INSTALL_NAME_TOOL /bin/false CACHE FILEPATH "Required, but never run")
endif()

# CMake wants each tool to be a program of its own. Zig builds its runtime once for each level of
# optimisation, which takes minutes, so the trial builds get the final one.
function(zig_tool variable name)
  set(script ${CMAKE_BINARY_DIR}/zig-${name})
  list(JOIN ARGN " " flags)
  file(CONFIGURE OUTPUT ${script} CONTENT "#!/bin/sh\nexec '$ENV{ZIG}' ${name} ${flags} \"$@\"\n" @ONLY)
  file(CHMOD ${script} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(${variable} ${script} CACHE FILEPATH "")
endfunction()
zig_tool(CMAKE_CXX_COMPILER c++ -target $ENV{ZIG_TARGET} -O3 -g0 ${zig_flags})
zig_tool(CMAKE_C_COMPILER cc -target $ENV{ZIG_TARGET} -O3 -g0)
zig_tool(CMAKE_AR ar)
zig_tool(CMAKE_RANLIB ranlib)
zig_tool(CMAKE_RC_COMPILER rc /:auto-includes none)
set(CMAKE_RC_COMPILE_OBJECT "<CMAKE_RC_COMPILER> /fo <OBJECT> -- <SOURCE>")
set(CMAKE_RC_OUTPUT_EXTENSION .res)
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
