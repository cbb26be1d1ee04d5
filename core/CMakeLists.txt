find_package(fmt CONFIG REQUIRED)
find_package(glad CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(libdeflate CONFIG REQUIRED)
find_package(OpenEXR CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(zstd CONFIG REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(samplescope_core STATIC ${sources})
add_library(samplescope::core ALIAS samplescope_core)
set_target_properties(samplescope_core PROPERTIES EXPORT_NAME core POSITION_INDEPENDENT_CODE ON)
target_compile_features(samplescope_core PUBLIC cxx_std_23)
target_include_directories(samplescope_core
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src)
target_include_directories(samplescope_core SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(samplescope_core PRIVATE
    fmt::fmt glad::glad hwy::hwy libdeflate::libdeflate_shared OpenEXR::OpenEXRCore TBB::tbb zstd::libzstd_shared)

# The kernels gain nothing from these variants of SSE4 and AVX-512.
target_compile_definitions(samplescope_core PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS src/*.glsl)
foreach(shader IN LISTS shaders)
    cmake_path(GET shader STEM name)
    samplescope_embed(samplescope_core ${name}_glsl ${shader})
endforeach()

if(SAMPLESCOPE_INSTALL)
    include(cmake/install.cmake)
endif()
