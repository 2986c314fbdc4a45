include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gridwalk)

install(TARGETS gridwalk EXPORT gridwalk-targets)
install(DIRECTORY include/gridwalk TYPE INCLUDE)
install(EXPORT gridwalk-targets NAMESPACE gridwalk:: DESTINATION ${package_folder})
write_basic_package_version_file(gridwalk-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/gridwalk-config.cmake ${PROJECT_BINARY_DIR}/gridwalk-config-version.cmake
        DESTINATION ${package_folder})
