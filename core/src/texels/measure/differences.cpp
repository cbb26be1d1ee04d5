// An error in codes is a difference of ranks: a value's place among those that its format can hold.
#include "texels/measure/differences.h"

#include <samplescope/texel.h>

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "texels/measure/differences.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "texels/measure/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

/// Signed values lie about the middle.
constexpr std::uint32_t zero_rank = 0x8000'0000;

using Errors = BlockErrors::Errors;
using BlockPair = std::array<ChannelBlock, 2>;

HWY_INLINE Words distance(Words a, Words b) {
    return hn::Sub(hn::Max(a, b), hn::Min(a, b));
}

/// Sets the errors of a channel to what `error(at)` gives.
template <class Measure>
HWY_INLINE void set_errors(Errors& errors, int length, Measure error) {
    for (int at = 0; at < length; at += lanes) {
        hn::Store(error(at), du, &errors[at]);
    }
}

/// Gives the length of both, once they are equal past `count`.
HWY_INLINE int pad_both(BlockPair& blocks, int c, int count) {
    pad(blocks[0].rgba[c].data(), count, hn::Zero(du));
    return pad(blocks[1].rgba[c].data(), count, hn::Zero(du));
}

void rank_integers(NumberType type, int bits, float* codes, int count) {
    const std::uint32_t sign = is_signed(type) ? 1U << (bits - 1) : 0;
    // The two lowest SNORM codes both mean -1.
    const Words floor = word(type == NumberType::snorm ? 1 : 0);
    for (int at = 0; at < count; at += lanes) {
        const Words above_lowest = hn::Max(hn::Xor(load_codes(codes + at), word(sign)), floor);
        hn::Store(hn::BitCast(df, hn::Add(above_lowest, word(zero_rank - sign))), df, codes + at);
    }
}

/// Gives the sum of their squares. `bits` is the width of the wider side.
double integer_errors(const float* a, const float* b, int length, int bits, Errors& errors) {
    const auto error = [=](int at) HWY_ATTR { return distance(load_codes(a + at), load_codes(b + at)); };
    if (bits < 12) {
        Words squares = hn::Zero(du);  // A whole block of them fits.
        set_errors(errors, length, [&](int at) HWY_ATTR {
            const Words codes = error(at);
            squares = hn::Add(squares, hn::Mul(codes, codes));
            return codes;
        });
        return hn::ReduceSum(du, squares);
    }
    set_errors(errors, length, error);
    return ordered_sum(length, [&](int at, Doubles& lower, Doubles& upper) HWY_ATTR {
        const Words codes = hn::Load(du, &errors[at]);
        lower = hn::Mul(hn::PromoteLowerTo(dd, codes), hn::PromoteLowerTo(dd, codes));
        upper = hn::Mul(hn::PromoteUpperTo(dd, codes), hn::PromoteUpperTo(dd, codes));
    });
}

void float_errors(const float* a, const float* b, int length, int bits, Errors& errors) {
    const Bits sign = splat(bits >= 16 ? 1U << (bits - 1) : 0);
    const Bits infinity = splat((bits == 32 ? 255U : 31U) << fraction_bits(bits));
    set_errors(errors, length, [&](int at) HWY_ATTR {
        const Bits p = hn::BitCast(di, load_codes(a + at));
        const Bits q = hn::BitCast(di, load_codes(b + at));
        const Bits p_size = hn::AndNot(sign, p);
        const Bits q_size = hn::AndNot(sign, q);
        const Bits steps = hn::IfThenElse(hn::Eq(hn::And(hn::Xor(p, q), sign), hn::Zero(di)),
                                          hn::Abs(hn::Sub(p_size, q_size)), hn::Add(p_size, q_size));
        const Bits p_nan = hn::VecFromMask(di, hn::Gt(p_size, infinity));
        const Bits q_nan = hn::VecFromMask(di, hn::Gt(q_size, infinity));
        static_assert(nan_error == UINT32_MAX);
        return hn::BitCast(du, hn::AndNot(hn::And(p_nan, q_nan), hn::Or3(steps, p_nan, q_nan)));
    });
}

/// Here the largest channel of a texel sets the step of all three.
void shared_exponent_errors(const BlockPair& values, int c, int length, Errors& errors) {
    set_errors(errors, length, [&](int at) HWY_ATTR {
        const auto value = [&](int side, int channel)
                               HWY_ATTR { return hn::Load(df, &values[side].rgba[channel][at]); };
        const auto largest = [&](int side)
                                 HWY_ATTR { return hn::Max(hn::Max(value(side, 0), value(side, 1)), value(side, 2)); };
        const Floats peak = hn::Max(hn::Max(largest(0), largest(1)), hn::Set(df, 0x1p-16F));
        const Floats per_unit = power_of_two(hn::Sub(splat(127 + 8), hn::ShiftRight<23>(hn::BitCast(di, peak))));
        const Floats steps = hn::Ceil(hn::Mul(hn::AbsDiff(value(0, c), value(1, c)), per_unit));
        return hn::BitCast(du, hn::ConvertTo(di, steps));
    });
}

double squared_differences(const float* a, const float* b, int length) {
    const auto finite_square = [](Doubles difference) HWY_ATTR {
        const Doubles square = hn::Mul(difference, difference);
        return hn::IfThenElseZero(hn::Lt(square, hn::Inf(dd)), square);
    };
    return ordered_sum(length, [&](int at, Doubles& lower, Doubles& upper) HWY_ATTR {
        const Floats p = hn::Load(df, a + at);
        const Floats q = hn::Load(df, b + at);
        lower = finite_square(hn::Sub(hn::PromoteLowerTo(dd, p), hn::PromoteLowerTo(dd, q)));
        upper = finite_square(hn::Sub(hn::PromoteUpperTo(dd, p), hn::PromoteUpperTo(dd, q)));
    });
}

void measure_spare_channels(const ErrorPlan& plan, int side, const std::byte* texels, int count, BlockErrors& errors) {
    const TexelLayout& layout = plan.layouts[side];
    const auto is_spare = [&](int channel) {
        return !layout.is_padding(channel) && plan.roles[layout.rgba_index(channel)] == ChannelRole::spare;
    };
    ChannelBlock codes;
    bool unpacked = false;
    for (int channel = 0; channel < layout.channel_count(); ++channel) {
        if (!is_spare(channel)) {
            continue;
        }
        if (!std::exchange(unpacked, true)) {
            unpack_block(layout, texels, count, codes);
        }
        const int c = layout.rgba_index(channel);
        const Words blank = word(channel_code(layout, encode_texel(layout, {0, 0, 0, 1}), channel));
        const bool may_be_grey = c != alpha && plan.layouts[1 - side].channels == "R";
        set_errors(errors.channels[c], pad(codes.rgba[c].data(), count, blank), [&](int at) HWY_ATTR {
            const Words code = load_codes(&codes.rgba[c][at]);
            const auto is_grey = hn::Eq(code, may_be_grey ? load_codes(&codes.rgba[0][at]) : blank);
            return hn::IfThenZeroElse(is_grey, distance(code, blank));
        });
    }
}

void measure_integers(const ErrorPlan& plan, const std::array<TexelLayout, 2>& layouts,
                      const std::array<const std::byte*, 2>& texels, int count, BlockErrors& errors) {
    BlockPair codes;
    for (int side = 0; side < 2; ++side) {
        unpack_block(layouts[side], texels[side], count, codes[side]);
    }
    const std::array bits{rgba_bits(layouts[0]), rgba_bits(layouts[1])};
    for (int c = 0; c < 4; ++c) {
        if (plan.roles[c] != ChannelRole::shared) {
            continue;
        }
        for (int side = 0; side < 2 && (is_signed(layouts[0].type) || is_signed(layouts[1].type)); ++side) {
            rank_integers(layouts[side].type, bits[side][c], codes[side].rgba[c].data(), count);
        }
        errors.squares[c] = integer_errors(codes[0].rgba[c].data(), codes[1].rgba[c].data(), pad_both(codes, c, count),
                                           std::max(bits[0][c], bits[1][c]), errors.channels[c]);
    }
}

/// The channels that both sides have are of one kind and width by now.
void measure_floats(const ErrorPlan& plan, const std::array<TexelLayout, 2>& layouts,
                    const std::array<const std::byte*, 2>& texels, int count, BlockErrors& errors) {
    const bool shared_exponent = layouts[0].type == NumberType::shared_exponent;
    const bool values_are_codes = layouts[0].bits[0] == 32;
    BlockPair values;
    BlockPair narrow_codes;
    for (int side = 0; side < 2; ++side) {
        decode_block(layouts[side], texels[side], count, values[side]);
        if (!shared_exponent && !values_are_codes) {
            unpack_block(layouts[side], texels[side], count, narrow_codes[side]);
        }
    }
    BlockPair& codes = values_are_codes ? values : narrow_codes;
    const auto bits = rgba_bits(layouts[0]);
    for (int c = 0; c < 4; ++c) {
        if (plan.roles[c] != ChannelRole::shared) {
            continue;
        }
        const int length = pad_both(values, c, count);
        errors.squares[c] = squared_differences(values[0].rgba[c].data(), values[1].rgba[c].data(), length);
        if (shared_exponent) {
            shared_exponent_errors(values, c, count, errors.channels[c]);
        } else {
            float_errors(codes[0].rgba[c].data(), codes[1].rgba[c].data(), pad_both(codes, c, count), bits[c],
                         errors.channels[c]);
        }
    }
}

void sum_up(int count, std::uint32_t tolerance, bool new_pixels, BlockErrors& errors) {
    Words worst = hn::Zero(du);
    Words texels_beyond = hn::Zero(du);
    Words pixels_beyond = hn::Zero(du);
    const auto minus_one_if_beyond = [=](Words error)
                                         HWY_ATTR { return hn::VecFromMask(du, hn::Gt(error, word(tolerance))); };
    for (int at = 0; at < count; at += lanes) {
        const auto channel = [&](int c) HWY_ATTR { return hn::Load(du, &errors.channels[c][at]); };
        const Words texel = hn::Max(hn::Max(channel(0), channel(1)), hn::Max(channel(2), channel(3)));
        const Words pixel = new_pixels ? texel : hn::Max(texel, hn::Load(du, &errors.pixels[at]));
        hn::Store(texel, du, &errors.texels[at]);
        hn::Store(pixel, du, &errors.pixels[at]);
        worst = hn::Max(worst, texel);
        texels_beyond = hn::Sub(texels_beyond, minus_one_if_beyond(texel));
        pixels_beyond = hn::Sub(pixels_beyond, minus_one_if_beyond(pixel));
    }
    errors.worst = hn::ReduceMax(du, worst);
    errors.texels_beyond = static_cast<int>(hn::ReduceSum(du, texels_beyond));
    errors.pixels_beyond = static_cast<int>(hn::ReduceSum(du, pixels_beyond));
}

void measure_block(const ErrorPlan& plan, const std::array<const std::byte*, 2>& stored, int count,
                   std::uint32_t tolerance, bool new_pixels, BlockErrors& errors) {
    for (int side = 0; side < 2 && std::ranges::contains(plan.roles, ChannelRole::spare); ++side) {
        measure_spare_channels(plan, side, stored[side], count, errors);
    }
    std::array layouts = plan.layouts;
    std::array texels = stored;
    alignas(vector_bytes) std::array<std::byte, ChannelBlock::capacity * sizeof(Texel)> converted;
    if (plan.convert) {
        const int fine = 1 - plan.coarse;
        ChannelBlock values;
        decode_block(layouts[fine], texels[fine], count, values);
        encode_block(layouts[plan.coarse], values, count, converted.data());
        layouts[fine] = layouts[plan.coarse];
        texels[fine] = converted.data();
    }
    (is_float(layouts[plan.coarse]) ? measure_floats : measure_integers)(plan, layouts, texels, count, errors);
    sum_up(count, tolerance, new_pixels, errors);
}

void convert_errors(const Errors& errors, int count, bool has_nan, float* floats) {
    const Floats largest = has_nan ? hn::Inf(df) : hn::Set(df, 0x1p32F);
    for (int at = 0; at < count; at += lanes) {
        const Words error = hn::Load(du, &errors[at]);
        const auto is_largest = hn::RebindMask(df, hn::Eq(error, word(nan_error)));
        hn::StoreU(hn::IfThenElse(is_largest, largest, hn::ConvertTo(df, error)), df, floats + at);
    }
}

/// Within 3e-6 of the sRGB curve. Over the fourth root of light its bend is a polynomial.
HWY_INLINE Floats on_display(Floats light, bool compress) {
    const Floats positive = hn::Min(hn::IfThenElseZero(hn::Gt(light, hn::Zero(df)), light), hn::Set(df, 1e30F));
    const Floats shown =
        compress ? hn::Div(positive, hn::Add(positive, hn::Set(df, 1))) : hn::Min(positive, hn::Set(df, 1));
    const Floats root = hn::Sqrt(hn::Sqrt(shown));
    Floats bend = hn::Set(df, 0.0617343075F);
    HWY_UNROLL(6)
    for (const float factor : {-0.294247637F, 0.621002284F, -0.825280017F, 1.35457265F, 0.141958263F, -0.0597390114F}) {
        bend = hn::Add(hn::Mul(bend, root), hn::Set(df, factor));
    }
    return hn::IfThenElse(hn::Gt(shown, hn::Set(df, 0.0031308F)), bend, hn::Mul(shown, hn::Set(df, 12.92F)));
}

double sum_display_error(const TexelLayout& shown_layout, const std::byte* shown, bool compress,
                         const TexelLayout& wanted_layout, const std::byte* wanted, int count) {
    BlockPair light;
    double sum = 0;
    for_each_block(count, [&](int first, int size) HWY_ATTR {
        decode_block(shown_layout, shown + (first * shown_layout.bytes), size, light[0]);
        decode_block(wanted_layout, wanted + (first * wanted_layout.bytes), size, light[1]);
        for (int c = 0; c < alpha; ++c) {
            sum += ordered_sum(pad_both(light, c, size), [&](int at, Doubles& lower, Doubles& upper) HWY_ATTR {
                const Floats error = hn::Sub(on_display(hn::Load(df, &light[0].rgba[c][at]), compress),
                                             on_display(hn::Load(df, &light[1].rgba[c][at]), false));
                lower = hn::PromoteLowerTo(dd, hn::Mul(error, error));
                upper = hn::PromoteUpperTo(dd, hn::Mul(error, error));
            });
        }
    });
    return sum;
}

}  // namespace
}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(measure_block);
HWY_EXPORT(convert_errors);
HWY_EXPORT(sum_display_error);

void measure_errors(const ErrorPlan& plan, const std::array<const std::byte*, 2>& texels, int count,
                    std::uint32_t tolerance, bool new_pixels, BlockErrors& errors) {
    HWY_DYNAMIC_DISPATCH(measure_block)(plan, texels, count, tolerance, new_pixels, errors);
}

void errors_to_floats(const BlockErrors::Errors& errors, int count, bool has_nan, float* floats) {
    HWY_DYNAMIC_DISPATCH(convert_errors)(errors, count, has_nan, floats);
}

double display_error(const TexelLayout& shown_layout, const std::byte* shown, bool compress,
                     const TexelLayout& wanted_layout, const std::byte* wanted, int count) {
    return HWY_DYNAMIC_DISPATCH(sum_display_error)(shown_layout, shown, compress, wanted_layout, wanted, count);
}

}  // namespace samplescope
#endif
