#include "analysis/explain/search/placement_search.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace samplescope {
namespace {

constexpr int batch_size = 64;
constexpr std::int64_t max_windows_tried = 100'000;

/// Each anchor is tried upright and flipped, with no sRGB conversion and with one in either direction.
constexpr int variants = 6;
constexpr bool is_flipped(int variant) {
    return variant >= 3;
}
constexpr int extra_encodes(int variant) {
    return (variant % 3) - 1;
}

/// A bit for each anchor, in a word for each variant.
using AnchorSet = std::array<std::uint64_t, variants>;

/// An anchor that matches this often, along a straight edge or in a gradient, says little.
constexpr int max_hits_in_band = 64;
constexpr int max_hits = 2048;

std::vector<Value> read_window(const Pair& pair, const Rect& window) {
    std::vector<Value> values(pixel_count(window));
    std::vector<std::byte> scratch;
    CodeScale::Buffers buffers;
    for (int y = 0; y < window.height(); ++y) {
        pair.model.result_scale().decode(pair.result.row(0, {window.left, window.top + y}, window.width(), scratch),
                                         std::span(values).subspan(y * window.width(), window.width()), buffers);
    }
    return values;
}

/// A step that visits every one of `count` places, each far from the last few.
std::int64_t golden_stride(std::int64_t count) {
    auto stride = static_cast<std::int64_t>(static_cast<double>(count) * 0.6180339887) + 1;
    while (std::gcd(stride, count) != 1) {
        ++stride;
    }
    return stride;
}

/// For one pixel of the window and one key: which anchors reach up to each value, and which down to it.
struct KeyTable {
    std::array<AnchorSet, 256> reach_up{};
    std::array<AnchorSet, 256> reach_down{};

    void add(int anchor, int variant, KeyRange range) {
        reach_up[range.high][variant] |= std::uint64_t{1} << anchor;
        reach_down[range.low][variant] |= std::uint64_t{1} << anchor;
    }

    void accumulate() {
        for (int key = 1; key < 256; ++key) {
            for (int variant = 0; variant < variants; ++variant) {
                reach_down[key][variant] |= reach_down[key - 1][variant];
                reach_up[255 - key][variant] |= reach_up[256 - key][variant];
            }
        }
    }
};

struct Hit {
    Point position;  ///< Of the window in the source.
    int variant = 0;
    int anchor = 0;
};

struct BandHits {
    std::vector<Hit> hits;
    std::int64_t work = 0;
};

class Matcher {
public:
    Matcher(const Pair& pair, const Envelope& envelope, const std::vector<Rect>& anchors)
        : envelope_(envelope), key_count_(envelope.key_count()) {
        const int width = anchors[0].width();
        const int height = anchors[0].height();
        const int count = width * height;
        tables_.resize(static_cast<std::size_t>(count) * key_count_);
        for (int anchor = 0; anchor < std::ssize(anchors); ++anchor) {
            const std::vector<Value> values = read_window(pair, anchors[anchor]);
            for (int variant = 0; variant < variants; ++variant) {
                all_[variant] |= std::uint64_t{1} << anchor;
            }
            for (int i = 0; i < count; ++i) {
                const int mirrored = ((height - 1 - (i / width)) * width) + (i % width);
                for (int variant = 0; !is_flipped(variant); ++variant) {
                    const Keys keys = envelope.origin(values[i], extra_encodes(variant));
                    for (int key = 0; key < key_count_; ++key) {
                        tables_[(i * key_count_) + key].add(anchor, variant, keys[key]);
                        tables_[(mirrored * key_count_) + key].add(anchor, variant + 3, keys[key]);
                    }
                }
            }
        }
        std::ranges::for_each(tables_, &KeyTable::accumulate);

        // Pixels that lie far apart refute a position soonest.
        for (std::int64_t i = 0, stride = golden_stride(count); i < count; ++i) {
            const auto pixel = static_cast<int>(i * stride % count);
            lookups_.push_back(
                {(envelope.row(pixel / width) - envelope.row(0)) + (pixel % width), &tables_[pixel * key_count_]});
        }
    }

    [[nodiscard]] BandHits scan(const Rect& positions, int row_step) const {
        std::vector<Hit> hits;
        std::int64_t work = 0;
        AnchorSet wanted = all_;
        std::array<std::array<int, batch_size>, variants> counts{};
        for (int y = positions.top; y < positions.bottom; y += row_step) {
            for (int x = positions.left; x < positions.right; ++x) {
                const std::optional<AnchorSet> matched = match(envelope_.row(y) + x, wanted, work);
                for (int variant = 0; matched && variant < variants; ++variant) {
                    for (std::uint64_t rest = (*matched)[variant]; rest != 0; rest &= rest - 1) {
                        const int anchor = std::countr_zero(rest);
                        hits.push_back({{x, y}, variant, anchor});
                        if (++counts[variant][anchor] == max_hits_in_band) {
                            wanted[variant] &= ~(std::uint64_t{1} << anchor);
                        }
                    }
                }
            }
        }
        return {std::move(hits), work};
    }

private:
    struct Lookup {
        std::ptrdiff_t offset;
        const KeyTable* tables;
    };

    [[nodiscard]] std::optional<AnchorSet> match(const Keys* window, const AnchorSet& wanted,
                                                 std::int64_t& work) const {
        AnchorSet standing = wanted;
        for (const Lookup& lookup : lookups_) {
            ++work;
            for (int key = 0; key < key_count_; ++key) {
                const KeyRange range = window[lookup.offset][key];
                const AnchorSet& up = lookup.tables[key].reach_up[range.low];
                const AnchorSet& down = lookup.tables[key].reach_down[range.high];
                for (int variant = 0; variant < variants; ++variant) {
                    standing[variant] &= up[variant] & down[variant];
                }
            }
            if (std::reduce(standing.begin(), standing.end(), std::uint64_t{0}, std::bit_or{}) == 0) {
                return std::nullopt;
            }
        }
        return standing;
    }

    const Envelope& envelope_;
    int key_count_;
    AnchorSet all_{};
    std::vector<KeyTable> tables_;
    std::vector<Lookup> lookups_;
};

struct Vote {
    Lead lead;
    double weight = 0;
};

/// The more hits an anchor has, the less each counts.
std::vector<Vote> cast_votes(const std::vector<BandHits>& bands, const std::vector<Rect>& anchors) {
    std::array<std::array<int, batch_size>, variants> counts{};
    for (const BandHits& band : bands) {
        for (const Hit& hit : band.hits) {
            ++counts[hit.variant][hit.anchor];
        }
    }
    std::vector<Vote> votes;
    for (const BandHits& band : bands) {
        for (const Hit& hit : band.hits) {
            const Rect& anchor = anchors[hit.anchor];
            const bool flipped = is_flipped(hit.variant);
            const Point origin{anchor.left - hit.position.x,
                               flipped ? anchor.bottom - 1 + hit.position.y : anchor.top - hit.position.y};
            if (const int count = counts[hit.variant][hit.anchor]; count <= max_hits) {
                votes.push_back({{{origin, flipped}, anchor}, 1 / std::sqrt(count)});
            }
        }
    }
    return votes;
}

std::vector<Lead> count_votes(std::vector<Vote> votes) {
    std::ranges::stable_sort(votes, {}, [](const Vote& vote) {
        const Placement& placement = vote.lead.placement;
        return std::tuple{placement.flipped, placement.origin.y, placement.origin.x, -vote.weight};
    });
    std::vector<Vote> totals;
    for (const Vote& vote : votes) {
        if (!totals.empty() && totals.back().lead.placement == vote.lead.placement) {
            totals.back().weight += vote.weight;
        } else {
            totals.push_back(vote);
        }
    }
    std::ranges::stable_sort(totals, std::greater{}, &Vote::weight);
    std::vector<Lead> leads(std::min<std::size_t>(totals.size(), 6));
    std::ranges::transform(std::span(totals).first(leads.size()), leads.begin(), &Vote::lead);
    return leads;
}

}  // namespace

AnchorSource::AnchorSource(const Pair& pair, const Envelope& envelope, const Rect& within, int side, int min_contrast)
    : pair_(pair),
      envelope_(envelope),
      first_window_(
          pair.source.bounds().intersection({0, 0, side, side}).moved_to(within.corner()).intersection(within)),
      min_contrast_(min_contrast),
      columns_(within.width() - first_window_.width() + 1),
      positions_(columns_ * (within.height() - first_window_.height() + 1)),
      stride_(golden_stride(positions_)) {}

std::vector<Rect> AnchorSource::next_batch() {
    // Neighbouring windows overlap, so a quarter of them is plenty.
    const std::int64_t limit = std::min({positions_, (positions_ / 4) + batch_size, max_windows_tried});
    std::vector<Rect> anchors;
    for (; tried_ < limit && anchors.size() < batch_size; ++tried_) {
        const std::int64_t position = tried_ * stride_ % positions_;
        const Rect window = first_window_.moved_to({first_window_.left + static_cast<int>(position % columns_),
                                                    first_window_.top + static_cast<int>(position / columns_)});
        if (has_contrast(window)) {
            anchors.push_back(window);
        }
    }
    return anchors;
}

bool AnchorSource::has_contrast(const Rect& window) const {
    if (uniform_texel(pair_.result, window)) {
        return false;
    }
    if (min_contrast_ == 0) {
        return true;
    }
    const std::vector<Value> values = read_window(pair_, window);
    const Value darkest = pair_.model.resolve({Rule::min}, values);
    const Value brightest = pair_.model.resolve({Rule::max}, values);
    for (int variant = 0; !is_flipped(variant); ++variant) {
        const Keys low = envelope_.origin(darkest, extra_encodes(variant));
        const Keys high = envelope_.origin(brightest, extra_encodes(variant));
        for (int key = 0; key < envelope_.key_count(); ++key) {
            if (low[key].high + min_contrast_ <= high[key].low) {
                return true;
            }
        }
    }
    return false;
}

Votes vote_on_placement(const Pair& pair, const Envelope& envelope, const std::vector<Rect>& anchors) {
    const Matcher matcher(pair, envelope, anchors);
    const Rect source = pair.source.bounds();
    const Rect positions{0, 0, source.width() - anchors[0].width() + 1, source.height() - anchors[0].height() + 1};
    // In a large source, a quarter of the rows gives a quarter of the votes, which is mostly enough.
    const int row_step = pixel_count(positions) > 1'000'000 ? 4 : 1;
    const auto bands = map_bands(positions, [&](const Rect& band) { return matcher.scan(band, row_step); });
    Votes votes{.leads = count_votes(cast_votes(bands, anchors))};
    for (const BandHits& band : bands) {
        votes.work += band.work;
    }
    return votes;
}

}  // namespace samplescope
