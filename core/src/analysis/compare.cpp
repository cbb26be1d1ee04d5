#include <samplescope/compare.h>

#include "analysis/bands.h"
#include "analysis/error_meter.h"
#include "analysis/picture.h"
#include "base/check.h"
#include "base/memory_guard.h"
#include "resource/limits.h"
#include "resource/plane.h"
#include "texels/channels.h"
#include "texels/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace samplescope {
namespace {

/// A checked `CompareRegion`.
struct Pairing {
    Picture a;
    Picture b;
    int a_subresource = 0;
    Rect rect;
    Point b_point;
    ErrorMeter meter{a.info(), b.info()};
};

/// A `Comparison` that can still be added to.
struct Tally {
    Comparison found;
    double squared_error = 0;
    double values = 0;

    void add(const Tally& later) {
        found.pixels += later.found.pixels;
        found.different_pixels += later.found.different_pixels;
        found.different_samples += later.found.different_samples;
        if (later.found.max_codes > found.max_codes) {
            found.max_codes = later.found.max_codes;
            found.worst = later.found.worst;
        }
        for (const std::string& note : later.found.notes) {
            if (!std::ranges::contains(found.notes, note)) {
                found.notes.push_back(note);
            }
        }
        squared_error += later.squared_error;
        values += later.values;
    }

    [[nodiscard]] Comparison finished() const {
        Comparison comparison = found;
        if (squared_error > 0) {
            comparison.psnr = 10 * std::log10(values / squared_error);
        }
        return comparison;
    }
};

Result<Pairing> pair_up(const Resource& a, const Resource& b, const CompareRegion& region) {
    SAMPLESCOPE_CHECK(check_subresource(a, region.a_subresource));
    SAMPLESCOPE_CHECK(check_subresource(b, region.b_subresource));
    if (!(region.tolerance >= 0)) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("The tolerance is {}; it must be 0 codes or more.", region.tolerance));
    }
    if (a.desc().samples != b.desc().samples) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("The sample counts differ: {} against {}. Resolve first, or use explain to relate "
                                "samples to their resolve.",
                                a.desc().samples, b.desc().samples));
    }
    const Rect a_bounds = a.info(region.a_subresource).bounds();
    const Rect b_bounds = b.info(region.b_subresource).bounds();
    if (!region.rect && !region.b_point && a_bounds != b_bounds) {
        return fail(ErrorCode::invalid_argument, fmt::format("The sizes differ: {}x{} against {}x{}.", a_bounds.right,
                                                             a_bounds.bottom, b_bounds.right, b_bounds.bottom));
    }
    const Rect rect = region.rect.value_or(a_bounds);
    const Point b_point = region.b_point.value_or(rect.corner());
    if (rect.empty() || !a_bounds.contains(rect) || !b_bounds.contains(b_point) ||
        !b_bounds.contains(rect.moved_to(b_point))) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("The rect {} must hold a pixel and lie inside both pictures, which are "
                                "{}x{} and {}x{}.",
                                to_string(rect), a_bounds.right, a_bounds.bottom, b_bounds.right, b_bounds.bottom));
    }
    return Pairing{{a, region.a_subresource}, {b, region.b_subresource}, region.a_subresource, rect, b_point};
}

/// The planes that both have, of every layer and mip.
Result<std::vector<Pairing>> pair_up_all(const Resource& a, const Resource& b, double tolerance) {
    const ResourceDesc& p = a.desc();
    const ResourceDesc& q = b.desc();
    if (p.samples == q.samples && (p.layers != q.layers || p.mips != q.mips)) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("The shapes differ: layers {} against {}, mips {} against {}.", p.layers, q.layers,
                                p.mips, q.mips));
    }
    std::vector<Pairing> pairings;
    for (int index = 0; index < std::min(a.subresource_count(), b.subresource_count()); ++index) {
        auto pairing = pair_up(a, b, {.a_subresource = index, .b_subresource = index, .tolerance = tolerance});
        SAMPLESCOPE_CHECK(pairing);
        pairings.push_back(*pairing);
    }
    return pairings;
}

/// Measures the rows of both pictures, but for the pixels whose bytes are equal.
class RowErrors {
public:
    explicit RowErrors(const Pairing& pairing) : pairing_(pairing), room_(pairing.rect.width()) {
        std::iota(room_.begin(), room_.end(), std::uint16_t{0});
    }

    /// Calls `visit(columns, sample, errors)` for each sample of each block of row `y` of `a`. The columns, one for
    /// each error, rise and count from the rect's left.
    template <class Visit>
    void measure(int y, std::uint32_t tolerance, Visit visit) {
        const std::span<const std::uint16_t> columns = read(y);
        for_each_block(static_cast<int>(columns.size()), [&](int first, int count) {
            for (int sample = 0; sample < pairing_.a.samples(); ++sample) {
                const RunPair block{runs_[sample][0] + (first * pairing_.a.layout().bytes),
                                    runs_[sample][1] + (first * pairing_.b.layout().bytes)};
                measure_errors(pairing_.meter.plan(), block, count, tolerance, sample == 0, errors_);
                visit(columns.subspan(first, count), sample, errors_);
            }
        });
    }

private:
    using Buffers = std::array<std::array<std::vector<std::byte>, 2>, max_samples>;

    std::span<const std::uint16_t> read(int y) {
        const Rect& rect = pairing_.rect;
        const Point b_start{pairing_.b_point.x, pairing_.b_point.y + y - rect.top};
        const int samples = pairing_.a.samples();
        for (int sample = 0; sample < samples; ++sample) {
            runs_[sample] = {pairing_.a.row(sample, {rect.left, y}, rect.width(), rows_[sample][0]),
                             pairing_.b.row(sample, b_start, rect.width(), rows_[sample][1])};
        }
        if (!pairing_.meter.same_layout()) {
            return room_;
        }
        const int bytes = pairing_.a.layout().bytes;
        const auto columns = find_differing_texels(std::span(runs_).first(samples), bytes, rect.width(), room_.data());
        for (int sample = 0; sample < samples; ++sample) {
            for (const int side : {0, 1}) {
                runs_[sample][side] =
                    gather(columns, runs_[sample][side], rect.width(), bytes, gathered_[sample][side]);
            }
        }
        return columns;
    }

    BlockErrors errors_;
    const Pairing& pairing_;
    std::vector<std::uint16_t> room_;
    std::array<RunPair, max_samples> runs_{};
    Buffers rows_;
    Buffers gathered_;
};

/// The first texel of a block with its largest error, and the first such channel.
std::pair<int, int> locate_worst(const BlockErrors& errors) {
    const auto texel = static_cast<int>(std::ranges::find(errors.texels, errors.worst) - errors.texels.begin());
    int channel = 0;
    while (errors.channels[channel][texel] != errors.worst) {
        ++channel;
    }
    return {texel, channel};
}

Tally tally_band(const Pairing& pairing, const Rect& band, double tolerance) {
    const auto allowed = static_cast<std::uint32_t>(std::min(tolerance, nan_error - 1.0));
    RowErrors rows(pairing);
    std::uint32_t worst = 0;
    Tally tally;
    Comparison& found = tally.found;
    for (int y = band.top; y < band.bottom; ++y) {
        rows.measure(y, allowed, [&](std::span<const std::uint16_t> columns, int sample, const BlockErrors& errors) {
            found.different_pixels += sample == pairing.a.samples() - 1 ? errors.pixels_beyond : 0;
            found.different_samples += errors.texels_beyond;
            tally.squared_error += pairing.meter.squared_error(errors);
            // A later sample can have an equal error further left.
            const auto takes_over = [&](int column) {
                return errors.worst > worst || (errors.worst == worst && found.worst && found.worst->pixel.y == y &&
                                                band.left + column < found.worst->pixel.x);
            };
            if (!takes_over(columns.front())) {
                return;
            }
            if (const auto [texel, channel] = locate_worst(errors); takes_over(columns[texel])) {
                found.worst = WorstError{pairing.a_subresource, {band.left + columns[texel], y}, sample, channel};
                worst = errors.worst;
            }
        });
    }
    found.pixels = pixel_count(band);
    found.max_codes = worst == nan_error && pairing.meter.has_nan() ? HUGE_VAL : worst;
    tally.values = static_cast<double>(found.pixels) * pairing.a.samples() * pairing.meter.channel_count();
    return tally;
}

Tally tally_of(const Pairing& pairing, double tolerance) {
    Tally total;
    total.found.notes = pairing.meter.notes();
    for (const Tally& band :
         map_bands(pairing.rect, [&](const Rect& r) { return tally_band(pairing, r, tolerance); })) {
        total.add(band);
    }
    return total;
}

void raise_columns(float* row, std::span<const std::uint16_t> columns, const float* codes) {
    if (std::cmp_equal(columns.back() - columns.front() + 1, columns.size())) {
        float* const run = row + columns.front();
        std::transform(run, run + columns.size(), codes, run, [](float a, float b) { return std::max(a, b); });
        return;
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
        row[columns[i]] = std::max(row[columns[i]], codes[i]);
    }
}

/// Raises each pixel of `out`, which is open for writing and has the rect's size, to its largest error.
void raise_to_errors(const Pairing& pairing, bool starts_at_zero, Plane& out) {
    for_each_band(pairing.rect, [&](int, const Rect& band) {
        RowErrors rows(pairing);
        std::array<float, ChannelBlock::capacity> codes;
        for (int y = band.top; y < band.bottom; ++y) {
            auto* const row = reinterpret_cast<float*>(out.writable_row(0, y - pairing.rect.top));
            std::fill_n(row, starts_at_zero ? band.width() : 0, 0.0F);
            rows.measure(y, 0, [&](std::span<const std::uint16_t> columns, int, const BlockErrors& errors) {
                errors_to_floats(errors.texels, static_cast<int>(columns.size()), pairing.meter.has_nan(),
                                 codes.data());
                raise_columns(row, columns, codes.data());
            });
        }
    });
}

/// `pairings` are in subresource order, so those of a second plane fall on the pictures of the first.
Result<Resource> difference_of(std::span<const Pairing> pairings, int layers, int mips) {
    const Rect& top = pairings.front().rect;
    auto out = Resource::create(
        {.format = Format::r32_float, .width = top.width(), .height = top.height(), .layers = layers, .mips = mips});
    for (int index = 0; out && index < layers * mips; ++index) {
        Plane& plane = out->plane(index);
        plane.open_for_overwrite(plane.shape().bounds());
        for (std::size_t i = index; i < pairings.size(); i += layers * mips) {
            raise_to_errors(pairings[i], std::cmp_equal(i, index), plane);
        }
    }
    return out;
}

}  // namespace

Result<Comparison> compare(const Resource& a, const Resource& b, const CompareRegion& region) {
    return guard_memory([&] {
        return pair_up(a, b, region).transform([&](const Pairing& pairing) {
            return tally_of(pairing, region.tolerance).finished();
        });
    });
}

Result<Comparison> compare_all(const Resource& a, const Resource& b, double tolerance) {
    return guard_memory([&] {
        return pair_up_all(a, b, tolerance).transform([&](const std::vector<Pairing>& pairings) {
            Tally total;
            for (const Pairing& pairing : pairings) {
                total.add(tally_of(pairing, tolerance));
            }
            if (a.subresource_count() != b.subresource_count()) {
                total.found.notes.emplace_back("Only one picture has stencil, so only depth is compared.");
            }
            return total.finished();
        });
    });
}

Result<Resource> difference(const Resource& a, const Resource& b, const CompareRegion& region) {
    return guard_memory([&] {
        return pair_up(a, b, region).and_then([](const Pairing& pairing) {
            return difference_of({&pairing, 1}, 1, 1);
        });
    });
}

Result<Resource> difference_all(const Resource& a, const Resource& b) {
    return guard_memory([&] {
        return pair_up_all(a, b, 0).and_then([&](const std::vector<Pairing>& pairings) {
            return difference_of(pairings, a.desc().layers, a.desc().mips);
        });
    });
}

}  // namespace samplescope
