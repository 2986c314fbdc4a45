set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# A fused multiply-add rounds once where the plain sum rounds twice, which would change scores.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow)

if(GRIDWALK_SANITIZE)
  add_compile_options(-fsanitize=${GRIDWALK_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GRIDWALK_SANITIZE})
endif()

# Most of the time that a source takes goes into these headers.
function(gridwalk_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <cmath> <filesystem>
    <functional> <map> <memory> <optional> <span> <string> <thread> <variant> <vector> ${ARGN})
endfunction()
