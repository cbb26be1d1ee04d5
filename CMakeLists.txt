cmake_minimum_required(VERSION 3.25)
project(samplescope VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "An inspector for multisampled and compressed GPU surfaces")

option(SAMPLESCOPE_BUILD_APP "Build the samplescope program" ${PROJECT_IS_TOP_LEVEL})
option(SAMPLESCOPE_BUILD_TESTS "Build the tests and benchmarks; needs the program" ${SAMPLESCOPE_BUILD_APP})
option(SAMPLESCOPE_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
set(SAMPLESCOPE_LICENSES "" CACHE PATH "A folder of the dependencies' licences, to install with the program")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Fused multiply-adds would make results depend on the processor. Nothing reads floating-point flags or
# errno, and saying so lets loops with comparisons vectorise. Without interposition, position-independent
# code can still be inlined.
if(MSVC)
    add_compile_options(/W4 /utf-8 /fp:precise)
    add_compile_definitions(NOMINMAX)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                        -fno-trapping-math -fno-math-errno -fno-semantic-interposition)
endif()

include(GNUInstallDirs)
include(core/cmake/embed.cmake)
add_subdirectory(core)
if(SAMPLESCOPE_BUILD_APP)
    add_subdirectory(app)
endif()
if(SAMPLESCOPE_BUILD_APP AND SAMPLESCOPE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
