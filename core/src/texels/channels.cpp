// Conversions go in passes over a block that stays in the cache: texels to 32-bit words, words to channels.
// That way one loop for each number type serves every format.
#include "texels/channels.h"

#include <samplescope/rows.h>

#include "format/srgb_tables.h"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "texels/channels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "texels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

/// The words of texels, each in the place of a channel.
using WordBlock = ChannelBlock;

template <int Bytes>
HWY_INLINE void split_vector(const std::byte* texels, WordBlock& words, int at) {
    const auto* floats = reinterpret_cast<const float*>(texels);
    Floats a = hn::Zero(df);
    Floats b = a;
    Floats c = a;
    Floats d = a;
    if constexpr (Bytes < 4) {
        using Narrow = hwy::UnsignedFromSize<Bytes>;
        a = hn::BitCast(df, hn::PromoteTo(du, hn::LoadU(hn::Rebind<Narrow, Tag<float>>(),
                                                        reinterpret_cast<const Narrow*>(texels))));
    } else if constexpr (Bytes == 4) {
        a = load<float>(texels);
    } else if constexpr (Bytes == 8) {
        hn::LoadInterleaved2(df, floats, a, b);
    } else if constexpr (Bytes == 12) {
        hn::LoadInterleaved3(df, floats, a, b, c);
    } else {
        hn::LoadInterleaved4(df, floats, a, b, c, d);
    }
    for (int word = 0; word * 4 < Bytes; ++word) {
        hn::Store(word == 0 ? a : word == 1 ? b : word == 2 ? c : d, df, &words.rgba[word][at]);
    }
}

template <int Bytes>
HWY_INLINE void join_vector(const WordBlock& words, int at, std::byte* texels) {
    auto* floats = reinterpret_cast<float*>(texels);
    const auto word = [&](int index) HWY_ATTR { return hn::Load(df, &words.rgba[index][at]); };
    if constexpr (Bytes < 4) {
        using Narrow = hwy::UnsignedFromSize<Bytes>;
        constexpr hn::Rebind<Narrow, Tag<float>> narrow;
        hn::StoreU(hn::TruncateTo(narrow, hn::BitCast(du, word(0))), narrow, reinterpret_cast<Narrow*>(texels));
    } else if constexpr (Bytes == 4) {
        store(word(0), texels);
    } else if constexpr (Bytes == 8) {
        hn::StoreInterleaved2(word(0), word(1), df, floats);
    } else if constexpr (Bytes == 12) {
        hn::StoreInterleaved3(word(0), word(1), word(2), df, floats);
    } else {
        hn::StoreInterleaved4(word(0), word(1), word(2), word(3), df, floats);
    }
}

template <int Bytes>
void split(const std::byte* texels, int count, WordBlock& words) {
    int at = 0;
    for (; at + lanes <= count; at += lanes) {
        split_vector<Bytes>(texels + (at * Bytes), words, at);
    }
    if (at < count) {
        alignas(vector_bytes) std::array<std::byte, std::size_t{lanes} * Bytes> padded{};
        std::memcpy(padded.data(), texels + (at * Bytes), (count - at) * Bytes);
        split_vector<Bytes>(padded.data(), words, at);
    }
}

template <int Bytes>
void join(const WordBlock& words, int count, std::byte* texels) {
    int at = 0;
    for (; at + lanes <= count; at += lanes) {
        join_vector<Bytes>(words, at, texels + (at * Bytes));
    }
    if (at < count) {
        alignas(vector_bytes) std::array<std::byte, std::size_t{lanes} * Bytes> padded{};
        join_vector<Bytes>(words, at, padded.data());
        std::memcpy(texels + (at * Bytes), padded.data(), (count - at) * Bytes);
    }
}

struct WordMover {
    void (*split_words)(const std::byte*, int, WordBlock&);
    void (*join_words)(const WordBlock&, int, std::byte*);
};

WordMover mover_for(int bytes) {
    switch (bytes) {
        case 1: return {split<1>, join<1>};
        case 2: return {split<2>, join<2>};
        case 4: return {split<4>, join<4>};
        case 8: return {split<8>, join<8>};
        case 12: return {split<12>, join<12>};
        default: return {split<16>, join<16>};
    }
}

HWY_INLINE Floats decode_small_float(Bits code, SmallFloat kind) {
    const Bits aligned = hn::ShiftLeftSame(hn::And(code, splat(kind.magnitude_mask())), 23 - kind.fraction_bits);
    const Bits magnitude = hn::IfThenElse(hn::Lt(aligned, splat(31U << 23)), hn::BitCast(di, widen_finite(aligned)),
                                          hn::Or(aligned, splat(255U << 23)));
    return hn::BitCast(df, hn::Or(magnitude, hn::ShiftLeft<16>(hn::And(code, splat(kind.sign_bit())))));
}

HWY_INLINE Bits encode_small_float(Floats value, SmallFloat kind) {
    const Bits negative = hn::BroadcastSignBit(hn::BitCast(di, value));
    const Bits magnitude = narrow_magnitude(hn::Min(hn::Abs(value), hn::Set(df, 65536)), kind);
    const Bits code =
        kind.sign_bit() != 0 ? hn::OrAnd(magnitude, negative, splat(kind.sign_bit())) : hn::AndNot(negative, magnitude);
    return hn::IfThenElse(hn::RebindMask(di, hn::IsNaN(value)), splat(kind.quiet_nan()), code);
}

HWY_INLINE Floats clamp_number(Floats value, float low, float high) {
    return hn::Clamp(hn::IfThenZeroElse(hn::IsNaN(value), value), hn::Set(df, low), hn::Set(df, high));
}

/// Ties go away from zero.
HWY_INLINE Floats round_away(Floats value) {
    return hn::Trunc(hn::Add(value, hn::CopySign(hn::Set(df, 0x1.fffffep-2F), value)));
}

HWY_INLINE Bits srgb_code_of_mean(const SrgbTables& tables, Bits mean) {
    const auto rounding = hn::GatherIndex(du, tables.rounding.data(), hn::ShiftRight<SrgbTables::bucket_bits>(mean));
    return hn::ShiftRight<SrgbTables::bucket_bits>(hn::Add(mean, hn::BitCast(di, rounding)));
}

/// With `typeless` for `type`, the floats hold the raw codes.
void decode_channel(const TexelLayout& layout, int channel, NumberType type, const WordBlock& words, int count,
                    float* out) {
    const int bits = layout.bits[channel];
    const int offset = layout.bit_offset(channel) % 32;
    const float* in = words.rgba[layout.bit_offset(channel) / 32].data();
    const auto convert = [=](auto decode) HWY_ATTR {
        for (int at = 0; at < count; at += lanes) {
            const Bits word = hn::BitCast(di, hn::Load(df, in + at));
            hn::Store(decode(field_of(word, offset, bits), word), df, out + at);
        }
    };
    const auto signed_value = [=](Bits code) HWY_ATTR {
        return hn::ConvertTo(df, hn::ShiftRightSame(hn::ShiftLeftSame(code, 32 - bits), 32 - bits));
    };
    const auto top = static_cast<float>(low_bits(type == NumberType::snorm ? bits - 1 : bits));
    if (type == NumberType::unorm) {
        convert([=](Bits code, Bits) HWY_ATTR { return hn::Div(hn::ConvertTo(df, code), hn::Set(df, top)); });
    } else if (type == NumberType::srgb) {
        convert([linear = srgb_tables().linear.data()](Bits code, Bits)
                    HWY_ATTR { return hn::GatherIndex(df, linear, code); });
    } else if (type == NumberType::snorm) {
        convert([=](Bits code, Bits)
                    HWY_ATTR { return hn::Max(hn::Div(signed_value(code), hn::Set(df, top)), hn::Set(df, -1)); });
    } else if (type == NumberType::uint) {
        convert([](Bits code, Bits) HWY_ATTR { return hn::ConvertTo(df, hn::BitCast(du, code)); });
    } else if (type == NumberType::sint) {
        convert([=](Bits code, Bits) HWY_ATTR { return signed_value(code); });
    } else if (type == NumberType::shared_exponent) {
        convert([=](Bits, Bits word) HWY_ATTR { return shared_exponent_channel(word, channel); });
    } else if (type == NumberType::floating && bits < 32) {
        convert([=](Bits code, Bits) HWY_ATTR { return decode_small_float(code, SmallFloat(bits)); });
    } else {
        convert([](Bits code, Bits) HWY_ATTR { return hn::BitCast(df, code); });
    }
}

void encode_channel(const TexelLayout& layout, int channel, const float* in, int count, WordBlock& words) {
    const int bits = layout.bits[channel];
    const int offset = layout.bit_offset(channel) % 32;
    float* out = words.rgba[layout.bit_offset(channel) / 32].data();
    const auto convert = [=](auto encode) HWY_ATTR {
        for (int at = 0; at < count; at += lanes) {
            const Bits field = hn::ShiftLeftSame(hn::And(encode(hn::Load(df, in + at)), splat(low_bits(bits))), offset);
            const Bits earlier = offset == 0 ? hn::Zero(di) : hn::BitCast(di, hn::Load(df, out + at));
            hn::Store(hn::BitCast(df, hn::Or(earlier, field)), df, out + at);
        }
    };
    const NumberType type = layout.type_of(channel);
    const auto signed_top = static_cast<float>(low_bits(bits - 1));
    if (layout.is_padding(channel)) {
        convert([](Floats) HWY_ATTR { return splat(UINT32_MAX); });
    } else if (type == NumberType::unorm) {
        convert([=](Floats value) HWY_ATTR { return encode_unorm(df, clamp_number(value, 0, 1), bits); });
    } else if (type == NumberType::srgb) {
        convert([&tables = srgb_tables()](Floats value) HWY_ATTR {
            const Floats mean =
                hn::Mul(clamp_number(value, 0, 1), hn::Set(df, static_cast<float>(16 * SrgbTables::full_light)));
            return srgb_code_of_mean(tables, hn::ConvertInRangeTo(di, mean));
        });
    } else if (type == NumberType::snorm) {
        convert([=](Floats value) HWY_ATTR {
            return hn::ConvertTo(di, round_away(hn::Mul(clamp_number(value, -1, 1), hn::Set(df, signed_top))));
        });
    } else if (type == NumberType::sint) {
        convert([=](Floats value) HWY_ATTR {
            return hn::ConvertTo(di, round_away(clamp_number(value, -signed_top - 1, signed_top)));
        });
    } else if (type != NumberType::floating) {
        convert([top = static_cast<float>(low_bits(bits))](Floats value)
                    HWY_ATTR { return hn::BitCast(di, hn::ConvertTo(du, round_away(clamp_number(value, 0, top)))); });
    } else if (bits < 32) {
        convert([=](Floats value) HWY_ATTR { return encode_small_float(value, SmallFloat(bits)); });
    } else {
        convert([](Floats value) HWY_ATTR { return hn::BitCast(di, value); });
    }
}

void decode_channels(const TexelLayout& layout, bool raw, const std::byte* texels, int count, ChannelBlock& block) {
    WordBlock words;
    mover_for(layout.bytes).split_words(texels, count, words);
    std::array<bool, 4> present{};
    for (int c = 0; c < layout.channel_count(); ++c) {
        if (raw || !layout.is_padding(c)) {
            present[layout.rgba_index(c)] = true;
            decode_channel(layout, c, raw ? NumberType::typeless : layout.type_of(c), words, count,
                           block.rgba[layout.rgba_index(c)].data());
        }
    }
    for (int c = 0; c < 4; ++c) {
        for (int at = 0; at < count && !present[c]; at += lanes) {
            hn::Store(hn::Set(df, c == 3 && !raw ? 1 : 0), df, &block.rgba[c][at]);
        }
    }
}

void encode_channels(const TexelLayout& layout, const ChannelBlock& block, int count, std::byte* texels) {
    WordBlock words;
    if (layout.type == NumberType::shared_exponent) {
        for (int at = 0; at < count; at += lanes) {
            const auto channel = [&](int c) HWY_ATTR {
                return hn::Abs(clamp_number(hn::Load(df, &block.rgba[c][at]), 0, SharedExponent::largest));
            };
            hn::Store(hn::BitCast(df, encode_shared_exponent(channel(0), channel(1), channel(2))), df,
                      &words.rgba[0][at]);
        }
    } else {
        for (int c = 0; c < layout.channel_count(); ++c) {
            encode_channel(layout, c, block.rgba[layout.rgba_index(c)].data(), count, words);
        }
    }
    mover_for(layout.bytes).join_words(words, count, texels);
}

void decode_interleaved(const TexelLayout& layout, bool raw, const std::byte* texels, std::span<std::byte> out) {
    ChannelBlock block;
    for (std::size_t done = 0, total = out.size() / sizeof(Color); done < total; done += ChannelBlock::capacity) {
        const auto count = static_cast<int>(std::min<std::size_t>(total - done, ChannelBlock::capacity));
        decode_channels(layout, raw, texels + (done * layout.bytes), count, block);
        join<sizeof(Color)>(block, count, &out[done * sizeof(Color)]);
    }
}

void encode_interleaved(const TexelLayout& layout, std::span<const Color> colors, std::byte* texels) {
    ChannelBlock block;
    for (std::size_t done = 0; done < colors.size(); done += ChannelBlock::capacity) {
        const auto count = static_cast<int>(std::min<std::size_t>(colors.size() - done, ChannelBlock::capacity));
        split<sizeof(Color)>(std::as_bytes(colors.subspan(done)).data(), count, block);
        encode_channels(layout, block, count, texels + (done * layout.bytes));
    }
}

}  // namespace
}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(decode_channels);
HWY_EXPORT(encode_channels);
HWY_EXPORT(decode_interleaved);
HWY_EXPORT(encode_interleaved);

void decode_block(const TexelLayout& layout, const std::byte* texels, int count, ChannelBlock& block) {
    HWY_DYNAMIC_DISPATCH(decode_channels)(layout, false, texels, count, block);
}

void encode_block(const TexelLayout& layout, const ChannelBlock& block, int count, std::byte* texels) {
    HWY_DYNAMIC_DISPATCH(encode_channels)(layout, block, count, texels);
}

void decode_row(const TexelLayout& layout, const std::byte* texels, std::span<Color> colors) {
    HWY_DYNAMIC_DISPATCH(decode_interleaved)(layout, false, texels, std::as_writable_bytes(colors));
}

void unpack_row(const TexelLayout& layout, const std::byte* texels, std::span<Codes> codes) {
    HWY_DYNAMIC_DISPATCH(decode_interleaved)(layout, true, texels, std::as_writable_bytes(codes));
}

void encode_row(const TexelLayout& layout, std::span<const Color> colors, std::byte* texels) {
    HWY_DYNAMIC_DISPATCH(encode_interleaved)(layout, colors, texels);
}

}  // namespace samplescope
#endif
