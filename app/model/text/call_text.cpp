#include "model/text/call_text.h"

#include "model/document/calls.h"
#include "model/session/surface_files.h"

#include <samplescope/files.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace samplescope::app {
namespace {

std::string upper_case(std::string_view name) {
    std::string text(name);
    for (char& c : text) {
        c = c == '-' ? '_' : static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    }
    return text;
}

/// One word for a POSIX shell, whatever it holds.
std::string shell_word(std::string_view text) {
    const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || std::string_view("_-./:,").contains(c); };
    if (!text.empty() && std::ranges::all_of(text, plain)) {
        return std::string(text);
    }
    std::string word = "'";
    for (const char c : text) {
        word += c == '\'' ? "'\\''" : std::string(1, c);
    }
    return word + "'";
}

std::string subresource_text(int index, std::string_view all) {
    return index == all_subresources ? std::string(all) : std::to_string(index);
}

std::string format_constant(const Document& document) {
    return "DXGI_FORMAT_" + format_name(document.call.format.value_or(document.source_info().view));
}

std::string rect_initialiser(const Rect& rect) {
    return fmt::format("{{{}, {}, {}, {}}}", rect.left, rect.top, rect.right, rect.bottom);
}

std::string decompress_as_cpp(const Document& document) {
    const DecompressRegion region = bind_decompress(document).region;
    std::string places;
    if (region.src_rect) {
        const Point at = region.dst_point.value_or(region.src_rect->corner());
        places = fmt::format("const D3D11X_RECT rect = {};\nconst D3D11X_POINT point = {{{}, {}}};\n",
                             rect_initialiser(*region.src_rect), at.x, at.y);
    }
    // The reference page spells out no constant but D3D11X_DECOMPRESS_EXPAND_COLOR.
    return fmt::format("{}context->DecompressResource({}, {}, {}, source, {}, {},\n    {}, flags /* {} */);\n", places,
                       document.call.in_place ? "source" : "destination",
                       subresource_text(region.dst_subresource, "UINT(-1)"), region.src_rect ? "&point" : "nullptr",
                       subresource_text(region.src_subresource, "UINT(-1)"), region.src_rect ? "&rect" : "nullptr",
                       format_constant(document), fmt::join(flag_names(region.flags), ", "));
}

/// Gives the word that names the surface's file, after adding to `steps` the command that makes it, if any.
Result<std::string> file_of(const Surface& surface, std::string_view made, std::string& steps) {
    const Origin& origin = surface.origin;
    if (surface.edited) {
        return fail(
            ErrorCode::unsupported,
            fmt::format("{} holds applied results that are in no file. Export it and open that.", surface.name));
    }
    std::vector<std::string> files;
    files.reserve(origin.files.size());
    for (const std::filesystem::path& file : origin.files) {
        files.push_back(shell_word(to_utf8(file)));
    }
    std::string settings;
    if (origin.samples || surface.desc().samples > 1) {
        settings = fmt::format(" --samples {}", surface.desc().samples);
    }
    if (origin.pattern == Pattern::centre) {
        return fail(ErrorCode::unsupported,
                    "--positions has no centre pattern. Export the source as .surface and open that.");
    }
    if (origin.pattern) {
        settings += fmt::format(" --positions {}", pattern_name(*origin.pattern));
    }
    const std::string format = format_name(surface.desc().format);
    if (!origin.scene.empty()) {
        steps += fmt::format("samplescope render {} -o {} --size {}x{} --format {}{} &&\n", shell_word(origin.scene),
                             made, surface.desc().width, surface.desc().height, format, settings);
    } else if (renames_format(origin)) {
        // Through the typeless format, bits are only renamed.
        steps += fmt::format(
            "samplescope convert {0} -o typeless.surface --format {1}{2} &&\n"
            "samplescope convert typeless.surface -o {3} --format {4} &&\n",
            files.front(), format_name(format_info(*origin.format).family), settings, made, format);
    } else if (files.size() > 1 || origin.grid || origin.format || made != "source.surface") {
        const std::string grid =
            origin.grid ? fmt::format(" --grid {}x{}", origin.grid->columns, origin.grid->rows) : "";
        steps += fmt::format("samplescope convert {} -o {}{} --format {}{} &&\n", fmt::join(files, " "), made, grid,
                             format, settings);
    } else {
        return files.front() + settings;
    }
    return std::string(made);
}

template <class Region>
Result<std::string> command_line(const Document& document, const BoundCall<Region>& bound, std::string_view verb,
                                 std::string_view options) {
    const Call& call = document.call;
    std::string steps;
    Result<std::string> source = file_of(*document.source(), "source.surface", steps);
    if (!source) {
        return source;
    }
    std::string line = fmt::format("samplescope {} {} -o result.dds {}", verb, *source, options);
    if (bound.region.src_rect) {
        line += " --rect " + to_string(call.rect);
    }
    if (call.tool == Tool::resolve || !call.in_place) {
        if (bound.region.src_rect) {
            line += " --at " + to_string(call.at());
        }
        if (const Surface* destination = document.find(call.destination)) {
            const Origin& origin = destination->origin;
            const bool as_it_is = !destination->edited && origin == Origin{.files = origin.files} &&
                                  origin.files.size() == 1 && !destination->count_is_guess;
            Result<std::string> into = as_it_is ? shell_word(to_utf8(origin.files.front()))
                                                : file_of(*destination, "destination.surface", steps);
            if (!into) {
                return into;
            }
            line += fmt::format(" --into {} --dst-subresource {}", *into,
                                subresource_text(bound.region.dst_subresource, "all"));
        } else if (call.tool == Tool::decompress) {
            return fail(ErrorCode::unsupported, "The command line decompresses in place or into a file. Choose one.");
        }
    }
    if (bound.region.src_subresource != 0) {
        line += " --src-subresource " + subresource_text(bound.region.src_subresource, "all");
    }
    if (call.format) {
        line += " --format " + format_name(*call.format);
    }
    return steps + line + "\n";
}

Result<Pane> resolve_pane(const Document& document) {
    const Pane& pane = document.active_pane();
    if (pane.kind != PaneKind::resolve || pane.engine == Engine::driver) {
        return fail(ErrorCode::unsupported, "The active pane shows no call of ours. Click one that has a mode.");
    }
    return pane;
}

}  // namespace

Result<std::string> call_as_cpp(const Document& document) {
    if (document.call.tool == Tool::decompress) {
        return decompress_as_cpp(document);
    }
    return resolve_pane(document).and_then([&](const Pane& pane) -> Result<std::string> {
        const ModeInfo& mode = *find_mode(pane.mode);
        if (mode.kind != ModeKind::direct3d) {
            return fail(ErrorCode::unsupported,
                        fmt::format("{} is beyond the API: Direct3D 12 needs a shader for it. Only average, min, max "
                                    "and decompress can be copied as C++.",
                                    mode.label));
        }
        const ResolveRegion region = bind_resolve(document, pane).region;
        return fmt::format(
            "D3D12_RECT rect = {};\ncommandList->ResolveSubresourceRegion(destination, {}, {}, {}, source, {}, &rect,\n"
            "    {}, D3D12_RESOLVE_MODE_{});\n",
            rect_initialiser(document.call.rect), region.dst_subresource, region.dst_point.x, region.dst_point.y,
            region.src_subresource, format_constant(document), upper_case(mode.name));
    });
}

Result<std::string> call_as_command_line(const Document& document) {
    if (document.call.tool == Tool::decompress) {
        return command_line(document, bind_decompress(document), "decompress",
                            fmt::format("--flags {}", fmt::join(flag_names(document.call.flags), ",")));
    }
    return resolve_pane(document).and_then([&](const Pane& pane) {
        const ModeInfo& mode = *find_mode(pane.mode);
        const std::string options =
            fmt::format("--mode {}{}{}{}", mode.name,
                        mode.kind == ModeKind::kernel ? fmt::format(" --diameter {:g}", pane.diameter) : "",
                        pane.engine == Engine::opengl ? " --backend gl" : "", document.call.strict ? " --strict" : "");
        return command_line(document, bind_resolve(document, pane), "resolve", options);
    });
}

}  // namespace samplescope::app
