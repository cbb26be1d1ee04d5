find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(glad CONFIG REQUIRED)
find_package(glfw3 CONFIG REQUIRED)
find_package(imgui CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

# Everything but main(), so that tests can drive it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp model/*.cpp platform/*.cpp ui/*.cpp)
list(FILTER sources EXCLUDE REGEX "/headless_context[^/]*$")
add_library(samplescope_app STATIC ${sources})
target_include_directories(samplescope_app PUBLIC .)
target_compile_definitions(samplescope_app PRIVATE SAMPLESCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(samplescope_app
    PUBLIC samplescope::core fmt::fmt glad::glad imgui::imgui nlohmann_json::nlohmann_json TBB::tbb
    PRIVATE CLI11::CLI11 glfw)

if(WIN32)
    target_sources(samplescope_app PRIVATE platform/headless_context_windows.cpp)
else()
    find_package(OpenGL REQUIRED COMPONENTS EGL)
    target_sources(samplescope_app PRIVATE platform/headless_context.cpp)
    target_link_libraries(samplescope_app PRIVATE OpenGL::EGL)
endif()

target_compile_definitions(samplescope_app PUBLIC IMGUI_DEFINE_MATH_OPERATORS)
if(NOT MSVC)
    # Panels spend their time inside ImGui, so full optimisation would only slow the build.
    file(GLOB_RECURSE panels ui/*.cpp)
    set_source_files_properties(${panels} PROPERTIES COMPILE_OPTIONS -O1)
endif()

foreach(weight Regular SemiBold)
    string(TOLOWER inter_${weight} name)
    string(TOUPPER SAMPLESCOPE_${name} variable)
    find_file(${variable} NAMES Inter-${weight}.ttf Inter-${weight}.otf
              PATHS ${CMAKE_PREFIX_PATH} /usr/share /usr/local/share
              PATH_SUFFIXES fonts fonts/truetype/inter fonts/opentype/inter)
    if(NOT ${variable})
        message(FATAL_ERROR "The Inter font was not found. Install it, or set ${variable} to Inter-${weight}.ttf.")
    endif()
    samplescope_embed(samplescope_app ${name} ${${variable}})
endforeach()
samplescope_embed(samplescope_app picture_glsl ${CMAKE_CURRENT_SOURCE_DIR}/ui/panes/picture.glsl)
samplescope_embed(samplescope_app icon_png ${PROJECT_SOURCE_DIR}/assets/icon.png)

add_executable(samplescope main.cpp)
set_target_properties(samplescope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(samplescope PRIVATE samplescope_app)

if(SAMPLESCOPE_INSTALL)
    include(install.cmake)
endif()
