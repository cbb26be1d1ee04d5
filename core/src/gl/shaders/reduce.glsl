// The exact reductions, a chunk at a time; cpu/reduce.cpp gives the same bytes. Every word of a format has
// the same FIELDS, and each field is folded on its own: begin_fold, fold for each sample, then end_fold.

const int field_offset[] = int[](FIELD_OFFSETS);
const int field_bits[] = int[](FIELD_BITS);

uvec4 field_of(uvec4 chunk, int field) {
    return (chunk >> field_offset[field]) & low_bits(field_bits[field]);
}

#if REDUCTION == MAX
#define pick max
#else
#define pick min
#endif

#if TYPE == SHARED_EXPONENT

// Channels share bits here, so the three fields are the decoded channels.
#define Folded vec4

Folded begin_fold(int field) {
    return vec4(REDUCTION == MIN ? 65536.0 : 0.0);
}

Folded fold(Folded so_far, uvec4 chunk, int field) {
    precise vec4 value = vec4(decode_shared_exponent(chunk.x)[field], decode_shared_exponent(chunk.y)[field],
                              decode_shared_exponent(chunk.z)[field], decode_shared_exponent(chunk.w)[field]);
    precise vec4 result = REDUCTION == AVERAGE ? so_far + value : pick(so_far, value);
    return result;
}

uvec4 join_fields(Folded folded[FIELDS], int log2_count) {
    float scale = uintBitsToFloat(uint(127 - (REDUCTION == AVERAGE ? log2_count : 0)) << 23);
    uvec4 chunk;
    for (int word = 0; word < 4; ++word) {
        chunk[word] = encode_shared_exponent(vec3(folded[0][word], folded[1][word], folded[2][word]) * scale);
    }
    return chunk;
}

#else

#if TYPE == FLOATING && REDUCTION == AVERAGE && WIDEST_FIELD == 32

#define Folded dvec4

Folded begin_fold(int field) {
    return dvec4(packDouble2x32(uvec2(0u, 0x80000000u)));
}

Folded fold(Folded so_far, uvec4 chunk, int field) {
    precise dvec4 sum = so_far + dvec4(uintBitsToFloat(flush_denormals(chunk)));
    return sum;
}

uvec4 end_fold(Folded sum, int field, int log2_count) {
    precise dvec4 mean = sum * double(uintBitsToFloat(uint(127 - log2_count) << 23));
    uvec4 floats = floatBitsToUint(vec4(mean));
    for (int word = 0; word < 4; ++word) {
        // Below the lowest normal float the driver may flush before it rounds.
        uvec2 bits = unpackDouble2x32(mean[word]);
        uint magnitude = bits.y & 0x7FFFFFFFu;
        bool rounds_up = magnitude == 0x380FFFFFu && bits.x >= 0xE0000000u;
        floats[word] = magnitude < 0x38100000u ? (bits.y & 0x80000000u) | (rounds_up ? 0x00800000u : 0u) : floats[word];
    }
    return choose(is_nan(floats, 32), uvec4(quiet_nan(32)), floats);
}

#elif TYPE == FLOATING && REDUCTION == AVERAGE

#define Folded vec4

Folded begin_fold(int field) {
    return vec4(uintBitsToFloat(0x80000000u));
}

Folded fold(Folded so_far, uvec4 chunk, int field) {
    precise vec4 sum = so_far + widen(field_of(chunk, field), field_bits[field]);
    return sum;
}

uvec4 end_fold(Folded sum, int field, int log2_count) {
    precise vec4 mean = sum * uintBitsToFloat(uint(127 - log2_count) << 23);
    return narrow(mean, field_bits[field]);
}

#elif REDUCTION == AVERAGE

#define Folded ivec4

Folded begin_fold(int field) {
    return ivec4(0);
}

Folded fold(Folded so_far, uvec4 chunk, int field) {
    uvec4 code = field_of(chunk, field);
    if (TYPE == SRGB && field < 3) {
        return so_far + ivec4(srgb_light[code.x], srgb_light[code.y], srgb_light[code.z], srgb_light[code.w]);
    }
    return so_far + (TYPE == SNORM ? max(sign_extend(code, field_bits[field]), -int(low_bits(field_bits[field] - 1)))
                                   : ivec4(code));
}

uvec4 end_fold(Folded sum, int field, int log2_count) {
    if (TYPE == SRGB && field < 3) {
        return srgb_code_of_mean(uvec4(sum) << (4 - log2_count));
    }
    return uvec4((sum + (1 << log2_count >> 1) + (TYPE == SNORM ? sum >> 31 : ivec4(0))) >> log2_count);
}

#else

// Min and max compare keys: unsigned numbers in the order of the values, with -0 before +0.
#define Folded uvec4

const uint NOTHING = REDUCTION == MAX ? 0u : 0xFFFFFFFFu;

Folded begin_fold(int field) {
    return uvec4(NOTHING);
}

Folded fold(Folded so_far, uvec4 chunk, int field) {
    int bits = field_bits[field];
    uvec4 key = field_of(chunk, field);
    if (TYPE == FLOATING) {
        uvec4 negative = bits < 16 ? uvec4(0u) : uvec4(sign_extend(key, bits) >> 31) & low_bits(bits);
        key = choose(is_nan(key, bits), uvec4(NOTHING), (key ^ (negative | sign_bit(bits))) + 1u);
    } else if (TYPE == SNORM || TYPE == SINT) {
        key = max(key ^ (1u << (bits - 1)), TYPE == SNORM ? 1u : 0u);
    }
    return pick(so_far, key);
}

uvec4 end_fold(Folded key, int field, int log2_count) {
    int bits = field_bits[field];
    if (TYPE == FLOATING) {
        uvec4 code = key - 1u;
        code ^= bits < 16 ? uvec4(0u) : uvec4(~sign_extend(code, bits) >> 31) | sign_bit(bits);
        return choose(equal(key, uvec4(NOTHING)), uvec4(quiet_nan(bits)), bits == 32 ? flush_denormals(code) : code);
    }
    return TYPE == SNORM || TYPE == SINT ? key ^ (1u << (bits - 1)) : key;
}

#endif

uvec4 join_fields(Folded folded[FIELDS], int log2_count) {
    uvec4 chunk = uvec4(0u);
    for (int field = 0; field < FIELDS; ++field) {
        chunk |= (end_fold(folded[field], field, log2_count) & low_bits(field_bits[field])) << field_offset[field];
    }
    return chunk;
}

#endif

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
    uvec4 result = uvec4(0u);
    for (int field = 0; field < FIELDS; ++field) {
        int bits = field_bits[field];
        uvec4 code = field_of(chunk, field);
        code = TYPE == SNORM
                   ? code | uvec4(equal(code, uvec4(1u << (bits - 1))))
                   : choose(is_nan(code, bits), uvec4(quiet_nan(bits)), bits == 32 ? flush_denormals(code) : code);
        result |= code << field_offset[field];
    }
    return result;
#else
    return WIDEST_FIELD == 24 ? chunk & 0xFFFFFFu : chunk;
#endif
}
