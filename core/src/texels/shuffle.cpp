#include "texels/shuffle.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "texels/shuffle.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "texels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

void shuffle_run(const ByteShuffle& shuffle, const std::byte* in, int count, std::byte* out) {
    // Bytes move freely only within 16.
    constexpr int width = 16;
    constexpr hn::Full128<std::uint8_t> d;
    const int from_bytes = shuffle.from_bytes;
    const int to_bytes = shuffle.to_bytes;
    const int step = width / std::max(from_bytes, to_bytes);
    std::array<std::uint8_t, width> origins{};
    std::array<std::uint8_t, width> constants{};
    for (int byte = 0; byte < step * to_bytes; ++byte) {
        origins[byte] = static_cast<std::uint8_t>(shuffle.origins[byte % to_bytes] + (byte / to_bytes * from_bytes));
        constants[byte] = shuffle.constants[byte % to_bytes];
    }
    const auto indices = hn::LoadU(d, origins.data());
    const auto fill = hn::LoadU(d, constants.data());
    const auto shuffled = [&](auto texels) HWY_ATTR { return hn::Or(hn::TableLookupBytesOr0(texels, indices), fill); };
    const auto* const from = reinterpret_cast<const std::uint8_t*>(in);
    auto* const to = reinterpret_cast<std::uint8_t*>(out);
    int x = 0;
    for (; (count - x) * std::min(from_bytes, to_bytes) >= width; x += step) {
        hn::StoreU(shuffled(hn::LoadU(d, from + (x * from_bytes))), d, to + (x * to_bytes));
    }
    for (; x < count; x += step) {
        const std::size_t rest = std::min(step, count - x);
        hn::StoreN(shuffled(hn::LoadN(d, from + (x * from_bytes), rest * from_bytes)), d, to + (x * to_bytes),
                   rest * to_bytes);
    }
}

}  // namespace
}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(shuffle_run);

void shuffle_texels(const ByteShuffle& shuffle, const std::byte* in, int count, std::byte* out) {
    HWY_DYNAMIC_DISPATCH(shuffle_run)(shuffle, in, count, out);
}

}  // namespace samplescope
#endif
