# A project of its own, for clang's libFuzzer: see `./run fuzz`. It compiles only what the parsers need.
cmake_minimum_required(VERSION 3.25)
project(samplescope_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_compile_options(${sanitizers} -O1 -gline-tables-only -ffp-contract=off -ffunction-sections)
add_link_options(${sanitizers} -Wl,--gc-sections)
add_compile_definitions(_GLIBCXX_ASSERTIONS HWY_COMPILE_ONLY_STATIC)

foreach(package fmt glad hwy libdeflate nlohmann_json OpenEXR TBB zstd)
    find_package(${package} CONFIG REQUIRED)
endforeach()
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

set(root ${PROJECT_SOURCE_DIR}/../..)
set(core ${root}/core/src)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${core}/base/*.cpp ${core}/format/*.cpp ${core}/resource/*.cpp ${core}/io/*.cpp
     ${core}/convert/*.cpp ${core}/texels/*.cpp
     ${core}/ops/decompress_flags.cpp ${core}/ops/resolve_mode.cpp ${root}/app/model/session/workspace.cpp)
add_library(parsers STATIC ${sources})
target_include_directories(parsers PUBLIC ${root}/core/include ${core} ${root}/app)
target_include_directories(parsers SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(parsers PUBLIC fmt::fmt glad::glad hwy::hwy libdeflate::libdeflate_shared
                      nlohmann_json::nlohmann_json OpenEXR::OpenEXRCore TBB::tbb zstd::libzstd_shared)

foreach(parser dds surface workspace)
    add_executable(fuzz_${parser} ${parser}.cpp)
    target_link_libraries(fuzz_${parser} PRIVATE parsers)
endforeach()
