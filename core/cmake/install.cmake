# Installs the library so that find_package(samplescope) gives samplescope::core.
include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/samplescope)

install(TARGETS samplescope_core EXPORT samplescope-targets COMPONENT library)
install(DIRECTORY include/samplescope TYPE INCLUDE COMPONENT library)
install(EXPORT samplescope-targets NAMESPACE samplescope:: DESTINATION ${config_folder} COMPONENT library)

write_basic_package_version_file(samplescope-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/samplescope-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/samplescope-config-version.cmake
        DESTINATION ${config_folder} COMPONENT library)
