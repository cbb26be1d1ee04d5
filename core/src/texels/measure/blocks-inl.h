// What the kernels that measure a `ChannelBlock` share. They give the same bits whatever the width of a vector.
#if defined(SAMPLESCOPE_BLOCKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SAMPLESCOPE_BLOCKS_INL_H
#undef SAMPLESCOPE_BLOCKS_INL_H
#else
#define SAMPLESCOPE_BLOCKS_INL_H
#endif

#include "format/layouts.h"
#include "texels/channels.h"

#include <algorithm>
#include <numeric>

#include <hwy/highway.h>

#include "texels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {

using Words = Vec<std::uint32_t>;
using Doubles = Vec<double>;
inline constexpr Tag<double> dd;

/// The lanes of the widest vector.
inline constexpr int most_lanes = 16;

HWY_INLINE Words load_codes(const float* channel) {
    return hn::BitCast(du, hn::Load(df, channel));
}

HWY_INLINE Words word(std::uint32_t bits) {
    return hn::Set(du, bits);
}

/// Fills a channel past its `count` values, to a whole number of the widest vectors, and gives that length.
HWY_INLINE int pad(float* channel, int count, Words filler) {
    for (int at = 0; at < most_lanes && count % most_lanes != 0; at += lanes) {
        hn::StoreU(hn::BitCast(df, filler), df, channel + count + at);
    }
    return (count + most_lanes - 1) / most_lanes * most_lanes;
}

/// Adds up the two halves that `term(at, lower, upper)` gives for each vector of a padded channel, in one order
/// on every processor.
template <class Term>
HWY_INLINE double ordered_sum(int length, Term term) {
    alignas(vector_bytes) std::array<double, most_lanes> sums{};
    const auto add = [&](int at, Doubles values)
                         HWY_ATTR { hn::Store(hn::Add(hn::Load(dd, &sums[at]), values), dd, &sums[at]); };
    for (int first = 0; first < length; first += most_lanes) {
        HWY_UNROLL(4)
        for (int at = 0; at < most_lanes; at += lanes) {
            Doubles lower;
            Doubles upper;
            term(first + at, lower, upper);
            add(at, lower);
            add(at + (lanes / 2), upper);
        }
    }
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
