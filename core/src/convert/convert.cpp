#include <samplescope/convert.h>

#include "base/check.h"
#include "base/memory_guard.h"
#include "convert/texel_converter.h"
#include "resource/limits.h"
#include "resource/plane.h"
#include "texels/channels.h"

#include <fmt/format.h>

namespace samplescope {
namespace {

ResourceDesc plain_desc(const ResourceDesc& desc) {
    return {desc.format, desc.width, desc.height, desc.samples, desc.layers, desc.mips};
}

/// A plain resource with the positions of `like`, whose resident results are fetched so that threads can read it.
Result<Resource> create_like(const Resource& like, const ResourceDesc& desc, std::uint64_t memory_budget = no_budget) {
    for (int subresource = 0; subresource < like.subresource_count(); ++subresource) {
        like.plane(subresource).settle();
    }
    auto result = Resource::create(plain_desc(desc), memory_budget);
    if (result && desc.samples == like.desc().samples) {
        result->set_positions(like.positions());
    }
    return result;
}

struct Image {
    int subresource = 0;
    int sample = 0;
};

/// Where a slice of the same mip and plane as `place` lies in `resource`.
Image find_slice(const Resource& resource, const SubresourceInfo& place, int slice) {
    const int samples = resource.desc().samples;
    return {resource.subresource(place.mip, slice / samples, place.plane), slice % samples};
}

/// Lets `to` borrow its slices where `from` has borrowed them and they lie one after another.
bool borrow_slices(const Resource& from, Resource& to, int subresource) {
    const SubresourceInfo info = to.info(subresource);
    const int samples = to.desc().samples;
    const DenseStrip* first = nullptr;
    const std::byte* start = nullptr;
    std::size_t offset = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const Image image = find_slice(from, info, (info.layer * samples) + sample);
        const Plane& plane = from.plane(image.subresource);
        for (int strip = 0; strip < plane.shape().strip_count(); ++strip) {
            const auto* dense = std::get_if<DenseStrip>(plane.strip(strip).samples.get());
            if (plane.has_metadata() || dense == nullptr || !dense->lender || dense->pitch != info.row_bytes()) {
                return false;
            }
            if (first == nullptr) {
                first = dense;
                start = dense->row(image.sample, 0);
            }
            if (dense->lender != first->lender || dense->row(image.sample, 0) != start + offset) {
                return false;
            }
            offset += info.row_bytes() * plane.shape().strip_rect(strip).height();
        }
    }
    to.borrow(subresource, {start, offset}, first->lender);
    return true;
}

Result<Resource> regroup(const Resource& resource, int samples) {
    ResourceDesc desc = resource.desc();
    const int slices = desc.layers * desc.samples;
    if (samples < 1 || slices % samples != 0) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("{} slices cannot be grouped into layers of {} samples.", slices, samples));
    }
    desc.samples = samples;
    desc.layers = slices / samples;
    return create_like(resource, desc).transform([&](Resource result) {
        result.set_positions(SamplePositions::standard(samples));
        for (int subresource = 0; subresource < result.subresource_count(); ++subresource) {
            if (borrow_slices(resource, result, subresource)) {
                continue;
            }
            const SubresourceInfo info = result.info(subresource);
            result.fill(subresource, [&](int sample, int y, std::span<std::byte> row) {
                const Image image = find_slice(resource, info, (info.layer * samples) + sample);
                resource.read(image.subresource, image.sample, {0, y, info.width, y + 1}, row);
            });
        }
        return result;
    });
}

Result<Resource> crop_planes(const Resource& resource, const SubresourceInfo& info, const Rect& rect) {
    const ResourceDesc desc{resource.desc().format, rect.width(), rect.height(), resource.desc().samples};
    return create_like(resource, desc).transform([&](Resource result) {
        // A pattern that spans a quad must stay with its pixels.
        SamplePositions positions;
        for (int pixel = 0; pixel < 4; ++pixel) {
            positions.quad[pixel] = resource.positions().quad[pixel ^ (rect.left & 1) ^ ((rect.top & 1) * 2)];
        }
        result.set_positions(positions);
        for (int plane = 0; plane < result.subresource_count(); ++plane) {
            const int origin = resource.subresource(info.mip, info.layer, plane);
            result.fill(plane, [&](int sample, int y, std::span<std::byte> row) {
                resource.read(origin, sample, {rect.left, rect.top + y, rect.right, rect.top + y + 1}, row);
            });
        }
        return result;
    });
}

/// Stencil, seen as the green of a colour.
constexpr TexelLayout stencil_as_green{NumberType::unorm, 1, "G", {8}};

/// One row of a sample as a colour: with two planes, depth and stencil / 255 as floats.
class ColorRows {
public:
    explicit ColorRows(const Resource& resource) : resource_(resource) {}

    [[nodiscard]] bool two_planes() const { return format_info(resource_.desc().format).planes() == 2; }
    [[nodiscard]] const TexelLayout& layout() const {
        return plane_layout(two_planes() ? Format::r32g32_float : resource_.desc().format, 0);
    }

    [[nodiscard]] std::span<const std::byte> row(const SubresourceInfo& place, int sample, int y,
                                                 std::vector<std::byte>& scratch) const {
        const int first = resource_.subresource(place.mip, place.layer, 0);
        if (!two_planes()) {
            return resource_.row(first, sample, y, scratch);
        }
        std::vector<std::byte> depth_scratch;
        std::vector<std::byte> stencil_scratch;
        const TexelLayout depth_layout = resource_.info(first).layout;
        const auto depth = resource_.row(first, sample, y, depth_scratch);
        const auto stencil =
            resource_.row(resource_.subresource(place.mip, place.layer, 1), sample, y, stencil_scratch);
        scratch.resize(static_cast<std::size_t>(place.width) * layout().bytes);
        for_each_block(place.width, [&](int x, int count) {
            ChannelBlock both;
            ChannelBlock green;
            decode_block(depth_layout, &depth[x * depth_layout.bytes], count, both);
            decode_block(stencil_as_green, &stencil[x], count, green);
            both.rgba[1] = green.rgba[1];
            encode_block(layout(), both, count, &scratch[x * layout().bytes]);
        });
        return scratch;
    }

private:
    const Resource& resource_;
};

Result<Converted> convert_samples(const Resource& resource, Format format, std::uint64_t memory_budget) {
    ResourceDesc desc = resource.desc();
    desc.format = format;
    auto result = create_like(resource, desc, memory_budget);
    SAMPLESCOPE_CHECK(result);
    const ColorRows rows(resource);
    const bool has_stencil = format_info(format).planes() == 2;
    TexelConverter first(rows.layout(), plane_layout(format, 0), has_stencil ? "G" : "");
    TexelConverter stencil(rows.layout(), stencil_as_green, "RBA");
    for (int subresource = 0; subresource < result->subresource_count(); ++subresource) {
        const SubresourceInfo info = result->info(subresource);
        result->fill(subresource, [&](int sample, int y, std::span<std::byte> row) {
            std::vector<std::byte> scratch;
            (info.plane == 0 ? first : stencil).convert(rows.row(info, sample, y, scratch), row.data());
        });
    }
    Warnings warnings;
    first.add_warnings(format_name(format), warnings, rows.two_planes() ? "stencil" : "green");
    stencil.add_warnings("stencil", warnings);
    return Converted{*std::move(result), std::move(warnings)};
}

bool only_renames(Format from, Format to) {
    const FormatInfo& a = format_info(from);
    const FormatInfo& b = format_info(to);
    return a.family == b.family &&
           (a.is_typeless() || b.is_typeless() || a.planes() == 2 || TexelConverter(a.layout, b.layout).keeps_bits());
}

}  // namespace

Result<Resource> regroup_slices(const Resource& resource, int samples) {
    return guard_memory([&] { return regroup(resource, samples); });
}

Result<Resource> crop(const Resource& resource, int subresource, std::optional<Rect> rect) {
    SAMPLESCOPE_CHECK(check_subresource(resource, subresource));
    const SubresourceInfo info = resource.info(subresource);
    const Rect area = rect.value_or(info.bounds());
    if (area.empty() || !info.bounds().contains(area)) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("The rect {} is empty or reaches outside the {}x{} subresource.", to_string(area),
                                info.width, info.height));
    }
    return guard_memory([&] { return crop_planes(resource, info, area); });
}

Result<Converted> convert_format(const Resource& resource, Format format, std::uint64_t memory_budget) {
    if (format_info(format).kind == FormatKind::block_compressed) {
        return fail(ErrorCode::unsupported,
                    fmt::format("{} can be read but not written. Choose an uncompressed format, such as {}.",
                                format_name(format), format_name(format_info(format).decoded)));
    }
    return guard_memory([&] {
        if (!only_renames(resource.desc().format, format)) {
            return convert_samples(resource, format, memory_budget);
        }
        return resource.reinterpreted(format).transform(
            [](Resource renamed) { return Converted{std::move(renamed), {}}; });
    });
}

}  // namespace samplescope
