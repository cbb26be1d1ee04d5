// The vector types of the kernels, and their conversions between float and the narrow formats.
// No denormal float arises, so the caller's flush-to-zero mode changes nothing.
#if defined(SAMPLESCOPE_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SAMPLESCOPE_VECTORS_INL_H
#undef SAMPLESCOPE_VECTORS_INL_H
#else
#define SAMPLESCOPE_VECTORS_INL_H
#endif

#include "format/small_float.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::FixedTag<T, HWY_MIN(HWY_MAX_BYTES, 64) / sizeof(T)>;
template <class T>
using Vec = hn::Vec<Tag<T>>;

using Bits = Vec<std::int32_t>;
using Floats = Vec<float>;
inline constexpr Tag<std::int32_t> di;
inline constexpr Tag<std::uint32_t> du;
inline constexpr Tag<float> df;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(df));
inline constexpr std::size_t vector_bytes = lanes * sizeof(float);

template <class T>
HWY_INLINE Vec<T> load(const std::byte* bytes) {
    return hn::BitCast(Tag<T>(), hn::LoadU(Tag<std::uint8_t>(), reinterpret_cast<const std::uint8_t*>(bytes)));
}

template <class V>
HWY_INLINE void store(V vector, std::byte* bytes) {
    hn::StoreU(hn::BitCast(Tag<std::uint8_t>(), vector), Tag<std::uint8_t>(), reinterpret_cast<std::uint8_t*>(bytes));
}

HWY_INLINE Bits splat(std::uint32_t bits) {
    return hn::Set(di, static_cast<std::int32_t>(bits));
}

HWY_INLINE Bits field_of(Bits word, int offset, int bits) {
    return hn::And(hn::ShiftRightSame(word, offset), splat(low_bits(bits)));
}

/// `aligned` is a finite small float's exponent and fraction, moved to where a float has its own.
HWY_INLINE Floats widen_finite(Bits aligned) {
    // Read as a normal number, a denormal is (2^-14 + its value) / 2, and only then is the second term lower.
    const Floats as_normal = hn::BitCast(df, hn::Add(aligned, splat(112U << 23)));
    return hn::Min(as_normal, hn::MulSub(as_normal, hn::Set(df, 2), hn::Set(df, 0x1p-14F)));
}

/// Rounds a value from 0 to 65536 to the nearest even small float; 65536 becomes infinity.
HWY_INLINE Bits narrow_magnitude(Floats value, SmallFloat kind) {
    const int dropped = 23 - kind.fraction_bits;
    const Bits bits = hn::Sub(hn::BitCast(di, value), splat(112U << 23));
    const Bits half = hn::Add(splat(low_bits(dropped - 1)), field_of(bits, dropped, 1));
    const Bits normal = hn::ShiftRightSame(hn::Add(bits, half), dropped);
    const Bits denormal =
        hn::NearestInt(hn::Mul(value, hn::Set(df, static_cast<float>(1 << (14 + kind.fraction_bits)))));
    return hn::IfThenElse(hn::RebindMask(di, hn::Lt(value, hn::Set(df, 0x1p-14F))), denormal, normal);
}

/// For a value from 0 to 1. Times 2^bits - 1 it need not fit a float, so it is rounded as itself times 2^bits,
/// minus itself.
template <class D>
HWY_INLINE auto encode_unorm(D d, hn::Vec<D> value, int bits) {
    constexpr hn::RebindToSigned<D> integers;
    const auto scaled = hn::Mul(value, hn::Set(d, static_cast<float>(1 << bits)));
    const auto whole = hn::ConvertInRangeTo(integers, scaled);
    const auto rest = hn::Sub(hn::Sub(scaled, hn::ConvertTo(d, whole)), value);
    const auto minus_one_if = [&](auto mask) HWY_ATTR { return hn::BitCast(integers, hn::VecFromMask(d, mask)); };
    return hn::Add(hn::Sub(whole, minus_one_if(hn::Ge(rest, hn::Set(d, 0.5F)))),
                   minus_one_if(hn::Lt(rest, hn::Set(d, -0.5F))));
}

HWY_INLINE Floats power_of_two(Bits exponent) {
    return hn::BitCast(df, hn::ShiftLeft<23>(hn::Add(exponent, splat(127))));
}

HWY_INLINE Floats shared_exponent_channel(Bits texel, int channel) {
    const Bits exponent = hn::Sub(field_of(texel, SharedExponent::shift, 5), splat(SharedExponent::bias));
    return hn::Mul(hn::ConvertTo(df, field_of(texel, 9 * channel, 9)), power_of_two(exponent));
}

/// The channels lie from 0 to `SharedExponent::largest`. Takes the smallest exponent that fits.
HWY_INLINE Bits encode_shared_exponent(Floats red, Floats green, Floats blue) {
    const Bits rounded = hn::Add(hn::BitCast(di, hn::Max(red, hn::Max(green, blue))), splat(1U << 14));
    const Bits exponent = hn::Max(hn::Sub(hn::ShiftRight<23>(rounded), splat(127 - 16)), hn::Zero(di));
    const Floats scale = power_of_two(hn::Sub(splat(SharedExponent::bias), exponent));
    return hn::Or(hn::Or(hn::NearestInt(hn::Mul(red, scale)), hn::ShiftLeft<9>(hn::NearestInt(hn::Mul(green, scale)))),
                  hn::Or(hn::ShiftLeft<18>(hn::NearestInt(hn::Mul(blue, scale))),
                         hn::ShiftLeft<SharedExponent::shift>(exponent)));
}

}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
