#include <samplescope/compare.h>

#include "analysis/bands.h"
#include "analysis/error_meter.h"
#include "base/memory_guard.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace samplescope {
namespace {

/// A checked `CompareRegion`.
struct Pairing {
    Picture a;
    Picture b;
    int a_subresource = 0;
    Rect rect;
    Point b_point;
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
    for (const auto& [resource, index] : {std::pair{&a, region.a_subresource}, std::pair{&b, region.b_subresource}}) {
        if (index < 0 || index >= resource->subresource_count()) {
            return fail(ErrorCode::invalid_argument, fmt::format("There is no subresource {}: the last is {}.", index,
                                                                 resource->subresource_count() - 1));
        }
    }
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
                    fmt::format("The rect {},{},{},{} must hold a pixel and lie inside both pictures, which are "
                                "{}x{} and {}x{}.",
                                rect.left, rect.top, rect.right, rect.bottom, a_bounds.right, a_bounds.bottom,
                                b_bounds.right, b_bounds.bottom));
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
        if (!pairing) {
            return std::unexpected(pairing.error());
        }
        pairings.push_back(*pairing);
    }
    return pairings;
}

std::uint32_t largest(const Codes& errors) {
    return std::max(std::max(errors[0], errors[1]), std::max(errors[2], errors[3]));
}

/// Measures the rows of one band.
class RowErrors {
public:
    explicit RowErrors(const Pairing& pairing) : pairing_(pairing), meter_(pairing.a.info(), pairing.b.info()) {}

    [[nodiscard]] const ErrorMeter& meter() const { return meter_; }

    [[nodiscard]] std::span<const Codes> of(int sample, int y) {
        const Rect& rect = pairing_.rect;
        const Point b_start{pairing_.b_point.x, pairing_.b_point.y + y - rect.top};
        return meter_.measure(pairing_.a.row(sample, {rect.left, y}, rect.width(), a_scratch_),
                              pairing_.b.row(sample, b_start, rect.width(), b_scratch_), rect.width());
    }

private:
    const Pairing& pairing_;
    ErrorMeter meter_;
    std::vector<std::byte> a_scratch_;
    std::vector<std::byte> b_scratch_;
};

Tally tally_band(const Pairing& pairing, const Rect& band, double tolerance) {
    RowErrors rows(pairing);
    const auto allowed = static_cast<std::uint32_t>(std::min(tolerance, 4294967294.0));
    std::vector<std::uint8_t> differs(band.width());
    std::uint32_t worst = 0;
    Tally tally;
    Comparison& found = tally.found;
    for (int y = band.top; y < band.bottom; ++y) {
        std::ranges::fill(differs, 0);
        for (int sample = 0; sample < pairing.a.samples(); ++sample) {
            const std::span<const Codes> errors = rows.of(sample, y);
            std::uint32_t row_worst = 0;
            std::uint32_t beyond = 0;
            for (std::size_t x = 0; x < errors.size(); ++x) {
                const std::uint32_t error = largest(errors[x]);
                row_worst = std::max(row_worst, error);
                beyond += error > allowed ? 1 : 0;
                differs[x] |= error > allowed ? 1 : 0;
            }
            found.different_samples += beyond;
            if (row_worst == 0 || row_worst < worst) {
                continue;
            }
            const auto at = std::ranges::find(errors, row_worst, largest);
            const Point pixel{band.left + static_cast<int>(at - errors.begin()), y};
            if (row_worst > worst || (found.worst->pixel.y == y && pixel.x < found.worst->pixel.x)) {
                worst = row_worst;
                const auto channel = static_cast<int>(std::ranges::max_element(*at) - at->begin());
                found.worst = WorstError{pairing.a_subresource, pixel, sample, channel};
            }
        }
        found.different_pixels += std::ranges::count(differs, 1);
    }
    found.pixels = static_cast<std::uint64_t>(band.width()) * band.height();
    found.max_codes = rows.meter().codes(worst);
    tally.squared_error = rows.meter().squared_error();
    tally.values = static_cast<double>(found.pixels) * pairing.a.samples() * rows.meter().channel_count();
    return tally;
}

Tally tally_of(const Pairing& pairing, double tolerance) {
    Tally total;
    total.found.notes = ErrorMeter(pairing.a.info(), pairing.b.info()).notes();
    for (const Tally& band :
         map_bands(pairing.rect, [&](const Rect& r) { return tally_band(pairing, r, tolerance); })) {
        total.add(band);
    }
    return total;
}

/// Raises each pixel of `out`, which has the rect's size, to its largest error.
void raise_to_errors(const Pairing& pairing, std::span<float> out) {
    for_each_band(pairing.rect, [&](int, const Rect& band) {
        RowErrors rows(pairing);
        for (int y = band.top; y < band.bottom; ++y) {
            float* row = &out[static_cast<std::size_t>(y - pairing.rect.top) * band.width()];
            for (int sample = 0; sample < pairing.a.samples(); ++sample) {
                const std::span<const Codes> errors = rows.of(sample, y);
                for (std::size_t x = 0; x < errors.size(); ++x) {
                    row[x] = std::max(row[x], static_cast<float>(rows.meter().codes(largest(errors[x]))));
                }
            }
        }
    });
}

/// `pairings` are in subresource order, so those of a second plane fall on the pictures of the first.
Result<Resource> difference_of(std::span<const Pairing> pairings, int layers, int mips) {
    const Rect& top = pairings.front().rect;
    auto out = Resource::create(
        {.format = Format::r32_float, .width = top.width(), .height = top.height(), .layers = layers, .mips = mips});
    for (int index = 0; out && index < layers * mips; ++index) {
        const Rect& rect = pairings[index].rect;
        const auto errors =
            std::make_shared<std::vector<float>>(static_cast<std::size_t>(rect.width()) * rect.height());
        for (std::size_t i = index; i < pairings.size(); i += layers * mips) {
            raise_to_errors(pairings[i], *errors);
        }
        out->borrow(index, std::as_bytes(std::span(*errors)), errors);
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
