file(GLOB renderers CONFIGURE_DEPENDS *.cpp)
target_sources(gridwalk PRIVATE ${renderers})

include(page/embed.cmake)
