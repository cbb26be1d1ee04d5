// A workspace that parses can be written, and reads back the same.
#include "model/session/workspace.h"

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace samplescope::app;
    const auto workspace = parse_workspace({reinterpret_cast<const char*>(data), size});
    if (!workspace) {
        return 0;
    }
    const std::string text = workspace_text(*workspace);
    const auto again = parse_workspace(text);
    if (!again || workspace_text(*again) != text) {
        std::abort();
    }
    return 0;
}
