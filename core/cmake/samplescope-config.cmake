# The library is static, so whoever links it links these too.
include(CMakeFindDependencyMacro)
foreach(package fmt glad hwy libdeflate OpenEXR TBB zstd)
    find_dependency(${package} CONFIG)
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/samplescope-targets.cmake")
