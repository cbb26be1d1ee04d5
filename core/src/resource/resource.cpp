#include <samplescope/resource.h>

#include "base/memory_guard.h"
#include "resource/compression/repack.h"
#include "resource/compression/tile_codes.h"
#include "resource/for_each.h"
#include "resource/limits.h"
#include "resource/plane.h"

#include <fmt/format.h>

#include <cstring>

namespace samplescope {
namespace {

Aspect aspect_of(const ResourceDesc& desc, int plane) {
    if (plane == 1) {
        return Aspect::stencil;
    }
    return format_info(desc.format).kind != FormatKind::color || desc.bind == Bind::depth_stencil ? Aspect::depth
                                                                                                  : Aspect::color;
}

bool compresses(const ResourceDesc& desc, Aspect aspect) {
    switch (aspect) {
        case Aspect::color: return desc.bind == Bind::render_target && !desc.no_compression.color;
        case Aspect::depth: return desc.bind == Bind::depth_stencil && !desc.no_compression.depth;
        default: return desc.bind == Bind::depth_stencil && !desc.no_compression.stencil;
    }
}

void replace_strips(Plane& plane, const std::function<DenseStrip(int)>& make) {
    Plane fresh(plane.shape(), plane.has_metadata(), plane.htile_stencil_layout());
    for_each_strip(plane.shape(), plane.shape().bounds(), [&](int strip) { fresh.set_samples(strip, make(strip)); });
    plane = std::move(fresh);
}

/// Plane equations give other depths at other positions, so their tiles are encoded again from their values.
void move_samples(Plane& plane, const SamplePositions& positions) {
    const Plane before = plane;
    const PlaneShape& shape = before.shape();
    plane.set_positions(positions);
    for (int strip = 0; strip < shape.strip_count(); ++strip) {
        const Strip& old = before.strip(strip);
        if (std::holds_alternative<DepthStrip>(*old.samples)) {
            std::vector<TileChange> changes(shape.tiles_across());
            for (int tile = 0; tile < shape.tiles_across(); ++tile) {
                changes[tile].drawn = !old.states->cleared(tile) && old.states->codes[tile] != zmask_plain;
            }
            const auto dense = std::make_shared<const StripSamples>(unpack(shape, *old.samples, shape.rows_of(strip)));
            repack(plane, strip, dense, *old.states, *dense, changes);
        }
    }
}

}  // namespace

Resource::Resource(const ResourceDesc& desc) : desc_(desc) {
    const bool has_stencil = format_info(desc.format).planes() == 2;
    const bool stencil_layout = desc.htile_stencil_layout || (has_stencil && !desc.no_compression.stencil);
    const int count = desc.mips * desc.layers * format_info(desc.format).planes();
    planes_.reserve(count);
    for (int index = 0; index < count; ++index) {
        const int mip = index % desc.mips;
        const int plane = index / (desc.mips * desc.layers);
        const PlaneShape shape{
            std::max(1, desc.width >> mip), std::max(1, desc.height >> mip),  desc.samples,
            aspect_of(desc, plane),         plane_layout(desc.format, plane), SamplePositions::standard(desc.samples)};
        planes_.emplace_back(shape, compresses(desc, shape.aspect), stencil_layout);
    }
}

Result<Resource> Resource::create(const ResourceDesc& desc, std::uint64_t memory_budget) {
    return guard_memory([&] { return validate(desc, memory_budget).transform([&] { return Resource(desc); }); });
}

Resource::Resource(const Resource& other) = default;
Resource::Resource(Resource&& other) noexcept = default;
Resource& Resource::operator=(const Resource& other) = default;
Resource& Resource::operator=(Resource&& other) noexcept = default;
Resource::~Resource() = default;

int Resource::subresource_count() const {
    return static_cast<int>(planes_.size());
}

int Resource::subresource(int mip, int layer, int plane) const {
    return mip + (desc_.mips * (layer + (desc_.layers * plane)));
}

SubresourceInfo Resource::info(int subresource) const {
    const PlaneShape& shape = planes_[subresource].shape();
    const int plane = subresource / (desc_.mips * desc_.layers);
    return {subresource % desc_.mips,
            subresource / desc_.mips % desc_.layers,
            plane,
            shape.width,
            shape.height,
            shape.aspect,
            default_view(desc_.format, plane),
            shape.layout};
}

const Plane& Resource::plane(int subresource) const {
    return planes_[subresource];
}

Plane& Resource::plane(int subresource) {
    return planes_[subresource];
}

const SamplePositions& Resource::positions() const {
    return planes_.front().shape().positions;
}

void Resource::set_positions(const SamplePositions& positions) {
    if (positions != this->positions()) {
        std::vector<Plane> moved = planes_;
        for (Plane& plane : moved) {
            move_samples(plane, positions);
        }
        planes_ = std::move(moved);
    }
}

Result<Resource> Resource::reinterpreted(Format format) const {
    if (format_info(format).family != format_info(desc_.format).family) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("{} data cannot be read as {}: it belongs to the family {}.", format_name(desc_.format),
                                format_name(format), format_name(format_info(desc_.format).family)));
    }
    ResourceDesc desc = desc_;
    desc.format = format;
    const bool keeps_state = validate(desc, no_budget).has_value();
    desc.bind = keeps_state ? desc.bind : Bind::shader_resource;
    return guard_memory([&]() -> Result<Resource> {
        Resource result(desc);
        result.set_positions(positions());
        result.modelled_ = modelled_ && keeps_state;
        for (int index = 0; index < subresource_count(); ++index) {
            const Plane& from = planes_[index];
            from.settle();
            Plane& to = result.planes_[index];
            if (!keeps_state) {
                result.fill(index, [&](int sample, int y, std::span<std::byte> row) {
                    from.read_row(sample, y, 0, from.shape().width, row.data());
                });
                continue;
            }
            const PlaneShape shape = to.shape();
            to = from;
            to.retype(shape.aspect, shape.layout);
        }
        return result;
    });
}

Texel Resource::texel(int subresource, Point pixel, int sample) const {
    Texel texel{};
    read(subresource, sample, {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}, std::as_writable_bytes(std::span(texel)));
    return texel;
}

void Resource::read(int subresource, int sample, const Rect& rect, std::span<std::byte> out) const {
    const Plane& plane = planes_[subresource];
    plane.settle();
    for (int y = rect.top; y < rect.bottom && !rect.empty(); ++y) {
        plane.read_row(sample, y, rect.left, rect.right, &out[(y - rect.top) * plane.shape().bytes_of(rect.width())]);
    }
}

std::span<const std::byte> Resource::row(int subresource, int sample, int y, std::vector<std::byte>& scratch) const {
    const Plane& plane = planes_[subresource];
    plane.settle();
    scratch.resize(plane.shape().bytes_of(plane.shape().width));
    return {plane.view_row(sample, y, 0, plane.shape().width, scratch.data()), scratch.size()};
}

void Resource::write(int subresource, int sample, const Rect& rect, std::span<const std::byte> texels) {
    if (rect.empty()) {
        return;
    }
    std::ignore = overwrite(planes_[subresource], rect, [&](Plane& plane) -> Result<void> {
        plane.open_for_edit(rect);
        const std::size_t row_bytes = plane.shape().bytes_of(rect.width());
        for (int y = rect.top; y < rect.bottom; ++y) {
            std::memcpy(plane.writable_row(sample, y) + plane.shape().bytes_of(rect.left),
                        &texels[(y - rect.top) * row_bytes], row_bytes);
        }
        return {};
    });
}

void Resource::fill(int subresource, const std::function<void(int, int, std::span<std::byte>)>& source) {
    const PlaneShape shape = planes_[subresource].shape();
    replace_strips(planes_[subresource], [&](int strip) {
        DenseStrip dense = DenseStrip::allocate(shape);
        for (int sample = 0; sample < shape.samples; ++sample) {
            for (int y = 0; y < shape.rows_of(strip); ++y) {
                source(sample, (strip * tile_size) + y, {dense.writable_row(sample, y), shape.bytes_of(shape.width)});
            }
        }
        return dense;
    });
}

void Resource::borrow(int subresource, std::span<const std::byte> samples, const std::shared_ptr<const void>& owner) {
    const PlaneShape shape = planes_[subresource].shape();
    const std::size_t pitch = shape.bytes_of(shape.width);
    replace_strips(planes_[subresource], [&](int strip) {
        return DenseStrip{.lender = owner,
                          .first = &samples[pitch * strip * tile_size],
                          .pitch = pitch,
                          .sample_stride = pitch * shape.height};
    });
}

}  // namespace samplescope
