// The exact reductions, a chunk at a time; the CPU kernels give the same bytes. Every word of a format has the
// same fields, and each is folded on its own: begin_fold, fold for each sample, then end_fold.
//
// FIELDS(F) expands to F(index, offset, bits) for each field. Loops would not do: on NVIDIA `precise` spreads
// to their counters, and whatever they index then lives in memory.

uvec4 field_of(uvec4 chunk, int offset, int bits) {
    return (chunk >> offset) & low_bits(bits);
}

#if REDUCTION == MAX
#define pick max
#else
#define pick min
#endif

#if TYPE == SHARED_EXPONENT

// Channels share bits here, so the three fields are the decoded channels.
#define Folded vec4

Folded begin_fold() {
    return vec4(REDUCTION == MIN ? 65536.0 : 0.0);
}

Folded fold(Folded so_far, uvec4 chunk, int offset, int bits) {
    precise vec4 value = vec4(decode_shared_exponent(chunk.x)[offset / 9], decode_shared_exponent(chunk.y)[offset / 9],
                              decode_shared_exponent(chunk.z)[offset / 9], decode_shared_exponent(chunk.w)[offset / 9]);
    precise vec4 result = REDUCTION == AVERAGE ? so_far + value : pick(so_far, value);
    return result;
}

uvec4 join_channels(vec4 red, vec4 green, vec4 blue, int log2_count) {
    float scale = uintBitsToFloat(uint(127 - (REDUCTION == AVERAGE ? log2_count : 0)) << 23);
    return uvec4(encode_shared_exponent(vec3(red.x, green.x, blue.x) * scale),
                 encode_shared_exponent(vec3(red.y, green.y, blue.y) * scale),
                 encode_shared_exponent(vec3(red.z, green.z, blue.z) * scale),
                 encode_shared_exponent(vec3(red.w, green.w, blue.w) * scale));
}

#define JOIN_FIELDS join_channels(folded0, folded1, folded2, findLSB(SAMPLES))

#else

#if TYPE == FLOATING && REDUCTION == AVERAGE && WIDEST_FIELD == 32

#define Folded dvec4

Folded begin_fold() {
    return dvec4(packDouble2x32(uvec2(0u, 0x80000000u)));
}

Folded fold(Folded so_far, uvec4 chunk, int offset, int bits) {
    precise dvec4 sum = so_far + dvec4(uintBitsToFloat(flush_denormals(chunk)));
    return sum;
}

// Below the lowest normal float a driver may flush before it rounds, so that range is done on the bits.
uint round_to_float(double mean) {
    uvec2 bits = unpackDouble2x32(mean);
    uint magnitude = bits.y & 0x7FFFFFFFu;
    bool rounds_up = magnitude == 0x380FFFFFu && bits.x >= 0xE0000000u;
    return magnitude < 0x38100000u ? (bits.y & 0x80000000u) | (rounds_up ? 0x00800000u : 0u)
                                   : floatBitsToUint(float(mean));
}

uvec4 end_fold(Folded sum, int offset, int bits, int log2_count) {
    precise dvec4 mean = sum * double(uintBitsToFloat(uint(127 - log2_count) << 23));
    uvec4 floats =
        uvec4(round_to_float(mean.x), round_to_float(mean.y), round_to_float(mean.z), round_to_float(mean.w));
    return choose(is_nan(floats, 32), uvec4(quiet_nan(32)), floats);
}

#elif TYPE == FLOATING && REDUCTION == AVERAGE

#define Folded vec4

Folded begin_fold() {
    return vec4(uintBitsToFloat(0x80000000u));
}

Folded fold(Folded so_far, uvec4 chunk, int offset, int bits) {
    precise vec4 sum = so_far + widen(chunk, offset, bits);
    return sum;
}

uvec4 end_fold(Folded sum, int offset, int bits, int log2_count) {
    precise vec4 mean = sum * uintBitsToFloat(uint(127 - log2_count) << 23);
    return narrow(mean, bits);
}

#elif REDUCTION == AVERAGE

#define Folded ivec4

Folded begin_fold() {
    return ivec4(0);
}

Folded fold(Folded so_far, uvec4 chunk, int offset, int bits) {
    uvec4 code = field_of(chunk, offset, bits);
    if (TYPE == SRGB && offset < 24) {
        return so_far + ivec4(srgb_light[code.x], srgb_light[code.y], srgb_light[code.z], srgb_light[code.w]);
    }
    return so_far + (TYPE == SNORM ? max(sign_extend(code, bits), -int(low_bits(bits - 1))) : ivec4(code));
}

uvec4 end_fold(Folded sum, int offset, int bits, int log2_count) {
    if (TYPE == SRGB && offset < 24) {
        return srgb_code_of_mean(uvec4(sum) << (4 - log2_count));
    }
    return uvec4((sum + (1 << log2_count >> 1) + (TYPE == SNORM ? sum >> 31 : ivec4(0))) >> log2_count);
}

#else

// Min and max compare keys: unsigned numbers in the order of the values, with -0 before +0.
#define Folded uvec4

const uint NOTHING = REDUCTION == MAX ? 0u : 0xFFFFFFFFu;

Folded begin_fold() {
    return uvec4(NOTHING);
}

Folded fold(Folded so_far, uvec4 chunk, int offset, int bits) {
    uvec4 key = field_of(chunk, offset, bits);
    if (TYPE == FLOATING) {
        uvec4 negative = bits < 16 ? uvec4(0u) : uvec4(sign_extend(key, bits) >> 31) & low_bits(bits);
        key = choose(is_nan(key, bits), uvec4(NOTHING), (key ^ (negative | sign_bit(bits))) + 1u);
    } else if (TYPE == SNORM || TYPE == SINT) {
        key = max(key ^ (1u << (bits - 1)), TYPE == SNORM ? 1u : 0u);
    }
    return pick(so_far, key);
}

uvec4 end_fold(Folded key, int offset, int bits, int log2_count) {
    if (TYPE == FLOATING) {
        uvec4 code = key - 1u;
        code ^= bits < 16 ? uvec4(0u) : uvec4(~sign_extend(code, bits) >> 31) | sign_bit(bits);
        return choose(equal(key, uvec4(NOTHING)), uvec4(quiet_nan(bits)), bits == 32 ? flush_denormals(code) : code);
    }
    return TYPE == SNORM || TYPE == SINT ? key ^ (1u << (bits - 1)) : key;
}

#endif

#define PLACE_FIELD(index, offset, bits) \
    | ((end_fold(folded##index, offset, bits, findLSB(SAMPLES)) & low_bits(bits)) << offset)
#define JOIN_FIELDS (uvec4(0u) FIELDS(PLACE_FIELD))

#endif

uvec4 normalise_field(uvec4 code, int bits) {
    return TYPE == SNORM
               ? code | uvec4(equal(code, uvec4(1u << (bits - 1))))
               : choose(is_nan(code, bits), uvec4(quiet_nan(bits)), bits == 32 ? flush_denormals(code) : code);
}

#define NORMALISE_FIELD(index, offset, bits) | (normalise_field(field_of(chunk, offset, bits), bits) << offset)

// What reducing equal samples gives: the sample, but for NaN payloads, 32-bit denormals, the lowest SNORM
// code and unused bits.
uvec4 normalise(uvec4 chunk) {
#if REDUCTION == COPY
    return chunk;
#elif TYPE == SHARED_EXPONENT
    for (int word = 0; word < 4; ++word) {
        chunk[word] = encode_shared_exponent(decode_shared_exponent(chunk[word]));
    }
    return chunk;
#elif TYPE == FLOATING || TYPE == SNORM
    if (TYPE == FLOATING && WIDEST_FIELD == 16) {
        uvec4 carries = (chunk & 0x7FFF7FFFu) + 0x03FF03FFu;
        if (((carries.x | carries.y | carries.z | carries.w) & 0x80008000u) == 0u) {
            return chunk;
        }
    }
    return uvec4(0u) FIELDS(NORMALISE_FIELD);
#else
    return WIDEST_FIELD == 24 ? chunk & 0xFFFFFFu : chunk;
#endif
}
