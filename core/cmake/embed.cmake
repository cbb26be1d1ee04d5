# samplescope_embed(TARGET NAME FILE) gives TARGET the header "embedded/NAME.h", which declares the bytes
# of FILE as `std::string_view samplescope::embedded::NAME`.
if(CMAKE_SCRIPT_MODE_FILE)
    file(READ "${INPUT}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    file(WRITE "${OUTPUT}"
         "#include \"embedded/${NAME}.h\"\n"
         "static const unsigned char bytes[] = {${bytes}};\n"
         "const std::string_view samplescope::embedded::${NAME}{reinterpret_cast<const char*>(bytes), sizeof bytes};\n")
    return()
endif()

function(samplescope_embed target name input)
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/generated/embedded/${name}")
    file(CONFIGURE OUTPUT "${stem}.h" CONTENT
         "#pragma once\n#include <string_view>\nnamespace samplescope::embedded {\nextern const std::string_view ${name};\n}\n")
    add_custom_command(
        OUTPUT "${stem}.cpp"
        COMMAND "${CMAKE_COMMAND}" "-DINPUT=${input}" "-DOUTPUT=${stem}.cpp" "-DNAME=${name}"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS "${input}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        VERBATIM)
    target_sources(${target} PRIVATE "${stem}.cpp")
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
endfunction()
