#include "cli/call.h"

#include "cli/surfaces.h"
#include "model/text/typed_values.h"
#include "model/work/engines.h"

#include <samplescope/decompress.h>

#include <fmt/format.h>

namespace samplescope::app::cli {
namespace {

Result<int> parse_subresource(std::string_view text) {
    if (plain_name(text) == "all") {
        return all_subresources;
    }
    if (const auto index = parse_integer(text); index && *index >= 0) {
        return index;
    }
    return fail(ErrorCode::invalid_argument,
                fmt::format("\"{}\" is not a subresource. Give an index from 0 up, or all.", text));
}

}  // namespace

std::vector<Parameter> call_parameters(const std::vector<Parameter>& own) {
    std::vector<Parameter> parameters{{.name = "SRC", .help = "The source surface", .required = true},
                                      output_parameter()};
    append(parameters, own);
    append(parameters, {{"--rect", "L,T,R,B", "The source region, without right and bottom (default: all of it)"},
                        {"--at", "X,Y", "Where the region's corner lands"},
                        {"--into", "DST", "Write into a copy of this surface"},
                        {"--format", "NAME", "Read the bits as this DXGI format (default: the source's own)"},
                        {"--src-subresource", "I|all", "mip + layer * mips + plane * mips * layers (default 0)"},
                        {"--dst-subresource", "I|all", "The same for the destination"},
                        {"--backend", "cpu|gl", "Where the work is done (default cpu); neither needs a display"}});
    return parameters;
}

CallOptions::CallOptions(const Arguments& arguments)
    : inputs(arguments.paths("SRC")),
      output(arguments.path("--output")),
      rect(arguments.get("--rect", parse_rect)),
      at(arguments.get("--at", parse_point)),
      format(arguments.get("--format", parse_format)),
      dst_subresource(arguments.get("--dst-subresource", parse_subresource)),
      src_subresource(arguments.get("--src-subresource", parse_subresource)
                          .value_or(dst_subresource == all_subresources ? all_subresources : 0)),
      on_gl(arguments.choice("--backend", {"cpu", "gl"}) == 1) {
    append(inputs, arguments.paths("--into"));
    if (src_subresource == all_subresources && !dst_subresource) {
        dst_subresource = all_subresources;
    }
}

int CallOptions::dst_subresource_for(const Resource& dst, const Resource& src) const {
    if (dst_subresource) {
        return *dst_subresource;
    }
    const bool is_stencil = src_subresource < src.subresource_count() && src.info(src_subresource).plane == 1;
    return is_stencil && format_info(dst.desc().format).planes() == 2 ? dst.subresource(0, 0, 1) : 0;
}

std::unique_ptr<Backend> CallOptions::make_backend() const {
    return on_gl ? require(make_gl_backend(require(use_thread_gl()), {.keep_results_resident = true}))
                 : make_cpu_backend();
}

Json::Object CallOptions::backend_json(const Backend& backend) const {
    return {{"backend", on_gl ? "gl" : "cpu"}, {"device", backend.device()}};
}

}  // namespace samplescope::app::cli
