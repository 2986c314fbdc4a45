cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES CXX)

find_package(gridwalk 0.1 REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE gridwalk::gridwalk)

get_target_property(needs gridwalk::gridwalk INTERFACE_LINK_LIBRARIES)
if(NOT needs STREQUAL "$<LINK_ONLY:Threads::Threads>")
  message(FATAL_ERROR "The package must need only Threads, but it needs ${needs}")
endif()
