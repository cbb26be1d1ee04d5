find_package(VulkanLoader CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(bench PRIVATE samplescope_app hwy::hwy Vulkan::Loader)
add_dependencies(bench samplescope)
target_include_directories(bench SYSTEM PRIVATE ${STB_INCLUDE_DIR})
