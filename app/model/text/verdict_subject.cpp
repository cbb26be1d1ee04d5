#include "model/text/verdict_subject.h"

#include <fmt/format.h>

namespace samplescope::app {

std::string verdict_subject(const Resource& source, const Resource& result, const Verdict& verdict) {
    const int from = source.info(verdict.src_subresource).layer;
    const int to = result.info(verdict.result_subresource).layer;
    std::string text;
    if (source.desc().layers > 1 && (result.desc().layers == 1 || from == to)) {
        text = fmt::format("layer {}", from);
    } else if (result.desc().layers > 1) {
        text =
            fmt::format("result layer {}{}", to, source.desc().layers > 1 ? fmt::format(", from layer {}", from) : "");
    }
    if (format_info(source.desc().format).planes() > 1) {
        text += fmt::format("{}{}", text.empty() ? "" : ", ", aspect_name(verdict.aspect));
    }
    return text;
}

}  // namespace samplescope::app
