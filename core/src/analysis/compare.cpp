#include <samplescope/compare.h>

#include "analysis/bands.h"
#include "analysis/error_meter.h"
#include "analysis/picture.h"
#include "base/check.h"
#include "base/memory_guard.h"
#include "cpu/blocks.h"
#include "resource/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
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

/// Every sample of a row of both pictures.
class RowPair {
public:
    explicit RowPair(const Pairing& pairing) : pairing_(pairing) {}

    /// `y` is in `a`.
    void read(int y) {
        const Rect& rect = pairing_.rect;
        const Point b_start{pairing_.b_point.x, pairing_.b_point.y + y - rect.top};
        for (int sample = 0; sample < pairing_.a.samples(); ++sample) {
            Rows& rows = samples_[sample];
            rows.a = pairing_.a.row(sample, {rect.left, y}, rect.width(), rows.a_scratch);
            rows.b = pairing_.b.row(sample, b_start, rect.width(), rows.b_scratch);
        }
    }

    /// Measures a block of the row, and calls `visit(sample, errors)` for each sample whose bytes differ.
    template <class Visit>
    void measure(int first, int count, std::uint32_t tolerance, Visit visit) {
        bool started = false;
        for (int sample = 0; sample < pairing_.a.samples(); ++sample) {
            const std::byte* const a = samples_[sample].a + (first * pairing_.a.layout().bytes);
            const std::byte* const b = samples_[sample].b + (first * pairing_.b.layout().bytes);
            if (!pairing_.meter.same_bytes(a, b, count)) {
                measure_errors(pairing_.meter.plan(), {a, b}, count, tolerance, !std::exchange(started, true), errors_);
                visit(sample, errors_);
            }
        }
    }

private:
    struct Rows {
        const std::byte* a = nullptr;
        const std::byte* b = nullptr;
        std::vector<std::byte> a_scratch;
        std::vector<std::byte> b_scratch;
    };

    BlockErrors errors_;
    const Pairing& pairing_;
    std::array<Rows, max_samples> samples_;
};

/// The place of a block's first texel with its largest error. `start` is the place of the block.
WorstError locate_worst(const BlockErrors& errors, WorstError start) {
    const auto x = std::ranges::find(errors.texels, errors.worst) - errors.texels.begin();
    start.pixel.x += static_cast<int>(x);
    while (errors.channels[start.channel][x] != errors.worst) {
        ++start.channel;
    }
    return start;
}

Tally tally_band(const Pairing& pairing, const Rect& band, double tolerance) {
    const auto allowed = static_cast<std::uint32_t>(std::min(tolerance, nan_error - 1.0));
    RowPair rows(pairing);
    std::uint32_t worst = 0;
    Tally tally;
    Comparison& found = tally.found;
    const auto note_worst = [&](const BlockErrors& errors, Point start, int sample) {
        // Only a later sample of the same block can have an equal error further left.
        const auto lies_after = [&](Point p) {
            return found.worst && found.worst->pixel.y == p.y && found.worst->pixel.x > p.x;
        };
        if (errors.worst > worst || (errors.worst == worst && lies_after(start))) {
            const WorstError place = locate_worst(errors, {pairing.a_subresource, start, sample});
            found.worst = errors.worst > worst || lies_after(place.pixel) ? place : found.worst;
            worst = errors.worst;
        }
    };
    for (int y = band.top; y < band.bottom; ++y) {
        rows.read(y);
        for_each_block(band.width(), [&](int first, int count) {
            int different_pixels = 0;
            rows.measure(first, count, allowed, [&](int sample, const BlockErrors& errors) {
                different_pixels = errors.pixels_beyond;
                found.different_samples += errors.texels_beyond;
                tally.squared_error += pairing.meter.squared_error(errors);
                note_worst(errors, {band.left + first, y}, sample);
            });
            found.different_pixels += different_pixels;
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

/// Raises each float of a row of the rect to its pixel's largest error.
void raise_to_errors(const Pairing& pairing, int row, float* floats) {
    RowPair rows(pairing);
    rows.read(pairing.rect.top + row);
    for_each_block(pairing.rect.width(), [&](int first, int count) {
        rows.measure(first, count, 0, [&](int, const BlockErrors& errors) {
            raise_floats(errors.texels, count, pairing.meter.has_nan(), floats + first);
        });
    });
}

/// `pairings` are in subresource order, so those of a second plane fall on the pictures of the first.
Result<Resource> difference_of(std::span<const Pairing> pairings, int layers, int mips) {
    const Rect& top = pairings.front().rect;
    auto out = Resource::create(
        {.format = Format::r32_float, .width = top.width(), .height = top.height(), .layers = layers, .mips = mips});
    for (int index = 0; out && index < layers * mips; ++index) {
        out->fill(index, [&](int, int y, std::span<std::byte> row) {
            std::ranges::fill(row, std::byte{0});
            for (std::size_t i = index; i < pairings.size(); i += layers * mips) {
                raise_to_errors(pairings[i], y, reinterpret_cast<float*>(row.data()));
            }
        });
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
