#include "ops/checks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace samplescope {

std::unexpected<Error> refuse(MessageId id, std::string message) {
    return std::unexpected(Error{ErrorCode::illegal_call, std::move(message), std::to_underlying(id)});
}

std::string empty_rect_warning(const Rect& rect) {
    return fmt::format("The rect {} is empty, so nothing is written. Right and bottom are exclusive.", to_string(rect));
}

Result<void> check_index(const Resource& resource, int subresource, std::string_view side) {
    const int count = resource.subresource_count();
    if (subresource >= 0 && subresource < count) {
        return {};
    }
    const ResourceDesc& desc = resource.desc();
    return refuse(MessageId::invalid_subresource_index,
                  fmt::format("The {} has no subresource {}: mips x layers x planes is {} x {} x {}. Use {}.", side,
                              subresource, desc.mips, desc.layers, format_info(desc.format).planes(),
                              count == 1 ? "0" : fmt::format("0 to {}", count - 1)));
}

Result<void> check_typed(Format format, const Resource& src, int plane) {
    if (!format_info(format).is_typeless() || format_info(format).kind == FormatKind::block_compressed) {
        return {};
    }
    std::vector<std::string> names;
    for (const Format view : view_formats(src.desc().format, plane)) {
        names.push_back(format_name(view));
    }
    return refuse(MessageId::invalid_format,
                  fmt::format("The format {} does not say how to read the bits. Give a typed format: {}.",
                              format_name(format), fmt::join(names, ", ")));
}

Result<void> check_family(Format format, const Resource& resource, std::string_view side) {
    const FormatInfo& own = format_info(resource.desc().format);
    if (format_info(format).family == own.family) {
        return {};
    }
    return refuse(MessageId::invalid_format,
                  fmt::format("The format {} is outside the family of the {}, which is {}. The call converts nothing: "
                              "keep the source, the destination and the format in one family.",
                              format_name(format), side, own.name));
}

Result<void> check_source_rect(const Rect& rect, const SubresourceInfo& source) {
    if (rect.right < rect.left || rect.bottom < rect.top) {
        return refuse(MessageId::invalid_rect,
                      fmt::format("The source rect {} is inverted. Give left,top,right,bottom with left <= right and "
                                  "top <= bottom, not a width and a height.",
                                  to_string(rect)));
    }
    if (!source.bounds().contains(rect)) {
        return refuse(MessageId::invalid_rect,
                      fmt::format("The source rect {} leaves the {}x{} source. Keep it within {}.", to_string(rect),
                                  source.width, source.height, to_string(source.bounds())));
    }
    return {};
}

Result<void> check_landing(const Rect& rect, Point at, const SubresourceInfo& destination) {
    const Point last{destination.width - rect.width(), destination.height - rect.height()};
    if (at.x >= 0 && at.y >= 0 && at.x <= last.x && at.y <= last.y) {
        return {};
    }
    const std::string mend = last.x < 0 || last.y < 0
                                 ? "Use a smaller rect or a larger destination."
                                 : fmt::format("Move the point to between 0,0 and {},{}.", last.x, last.y);
    return refuse(MessageId::invalid_rect,
                  fmt::format("The {}x{} region at {},{} leaves the {}x{} destination. {}", rect.width(), rect.height(),
                              at.x, at.y, destination.width, destination.height, mend));
}

Result<void> check_disjoint(const Rect& rect, Point at) {
    if (at == rect.corner() || rect.intersection(rect.moved_to(at)).empty()) {
        return {};
    }
    return refuse(
        MessageId::invalid_rect,
        fmt::format("The rect {} moved to {},{} overlaps itself in the same subresource. Use the point {},{} to "
                    "work in place, or another destination.",
                    to_string(rect), at.x, at.y, rect.left, rect.top));
}

}  // namespace samplescope
