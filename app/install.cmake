# Installs the program as a folder that can be moved, with the libraries that the system does not have.
if(WIN32)
    set(bundle_folder ${CMAKE_INSTALL_BINDIR})
else()
    set(bundle_folder ${CMAKE_INSTALL_LIBDIR}/samplescope)
endif()

install(TARGETS samplescope RUNTIME_DEPENDENCY_SET bundled COMPONENT program)

# An ImGui built with its SDL2 back end loads SDL3 at run time, where no scan of the program sees it.
if(TARGET SDL2::SDL2)
    find_package(SDL3 CONFIG QUIET)
endif()
if(TARGET SDL3::SDL3-shared)
    install(IMPORTED_RUNTIME_ARTIFACTS SDL3::SDL3-shared RUNTIME_DEPENDENCY_SET bundled
            LIBRARY DESTINATION ${bundle_folder} COMPONENT program)
endif()

install(CODE "cmake_policy(VERSION ${CMAKE_MINIMUM_REQUIRED_VERSION}...4.4)" COMPONENT program)

# The OpenGL and X11 libraries must be the ones that the machine's driver was built for.
install(RUNTIME_DEPENDENCY_SET bundled DESTINATION ${bundle_folder} COMPONENT program
        PRE_EXCLUDE_REGEXES "^lib(GL|EGL|GLX|OpenGL|GLdispatch|X11|xcb)\\." "^(api|ext)-ms-"
        POST_EXCLUDE_REGEXES "^(/usr)?/lib" "[Ss]ystem32"
        DIRECTORIES $<TARGET_FILE_DIR:samplescope>)

if(LINUX)
    # Left to edit the search path itself, CMake pads it with empty entries, which mean the current folder, and
    # keeps the entry that some compilers add. So the built program has room for ours, and the install sets it.
    set(program "${CMAKE_INSTALL_BINDIR}/samplescope")
    file(RELATIVE_PATH to_bundle "/${CMAKE_INSTALL_BINDIR}" "/${bundle_folder}")
    set_target_properties(samplescope PROPERTIES
        BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON INSTALL_RPATH "$ORIGIN/${to_bundle}")
    install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${program}\"
                       NEW_RPATH \"\\\$ORIGIN/${to_bundle}\")" COMPONENT program)

    install(FILES ${PROJECT_SOURCE_DIR}/assets/samplescope.desktop
            DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT program)
    install(FILES ${PROJECT_SOURCE_DIR}/assets/icon.svg RENAME samplescope.svg
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT program)
endif()

install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC OPTIONAL COMPONENT program)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC COMPONENT program)
if(SAMPLESCOPE_LICENSES)
    install(DIRECTORY ${SAMPLESCOPE_LICENSES}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/licenses/samplescope
            COMPONENT program)
endif()
