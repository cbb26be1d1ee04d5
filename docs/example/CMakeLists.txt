cmake_minimum_required(VERSION 3.25)
project(capture LANGUAGES CXX)

set(SAMPLESCOPE_GIT_URL "" CACHE STRING "Fetch Samplescope from here instead of finding an installed copy")
set(SAMPLESCOPE_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(SAMPLESCOPE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(samplescope GIT_REPOSITORY ${SAMPLESCOPE_GIT_URL} GIT_TAG ${SAMPLESCOPE_GIT_TAG})
    FetchContent_MakeAvailable(samplescope)
else()
    find_package(samplescope 0.1 CONFIG REQUIRED)
endif()
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(capture capture.cpp)
target_link_libraries(capture PRIVATE samplescope::core OpenGL::OpenGL OpenGL::EGL)
