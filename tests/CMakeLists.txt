find_package(Catch2 3 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(glad CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(imgui CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

add_subdirectory(bench)

# Tests spend their time in the library, so full optimisation of their own code only slows the build.
if(NOT MSVC)
    add_compile_options(-O1)
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC samplescope_app Catch2::Catch2WithMain hwy::hwy)

# `./run fuzz` links these with clang. Here they are only compiled, so that they keep up with the code.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz_targets OBJECT ${sources})
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/core/src)
target_link_libraries(fuzz_targets PRIVATE samplescope_app)

foreach(part core app)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.cpp)
    add_executable(${part}_tests ${sources})
    target_link_libraries(${part}_tests PRIVATE test_support)
    add_test(NAME ${part} COMMAND ${part}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${part} PROPERTIES ENVIRONMENT "SAMPLESCOPE_PROGRAM=$<TARGET_FILE:samplescope>")
endforeach()
add_dependencies(app_tests samplescope)
