// Conversions between codes and numbers, on four values at once. They work on bits wherever GLSL leaves
// rounding to the driver.

uint low_bits(int count) {
    return 0xFFFFFFFFu >> (32 - count);
}

// GLSL 4.30 has mix() by a condition only for floats.
uvec4 choose(bvec4 condition, uvec4 yes, uvec4 no) {
    return uvec4(condition.x ? yes.x : no.x, condition.y ? yes.y : no.y, condition.z ? yes.z : no.z,
                 condition.w ? yes.w : no.w);
}

ivec4 sign_extend(uvec4 code, int bits) {
    return ivec4(code << (32 - bits)) >> (32 - bits);
}

// These take floats of 32, 16, 11 or 10 bits.
int fraction_bits(int bits) {
    return bits == 32 ? 23 : bits == 16 ? 10 : bits - 5;
}

uint sign_bit(int bits) {
    return bits >= 16 ? 1u << (bits - 1) : 0u;
}

uint infinity(int bits) {
    return (bits == 32 ? 255u : 31u) << fraction_bits(bits);
}

uint quiet_nan(int bits) {
    return infinity(bits) | (1u << (fraction_bits(bits) - 1));
}

bvec4 is_nan(uvec4 code, int bits) {
    return greaterThan(code & ~sign_bit(bits), uvec4(infinity(bits)));
}

uvec4 flush_denormals(uvec4 floats) {
    return choose(equal(floats & infinity(32), uvec4(0u)), floats & sign_bit(32), floats);
}

float widen(uint word, int offset, int bits) {
    return bits == 16 ? unpackHalf2x16(word)[offset / 16]
                      : unpackHalf2x16(((word >> offset) & low_bits(bits)) << (15 - bits)).x;
}

vec4 widen(uvec4 chunk, int offset, int bits) {
    return vec4(widen(chunk.x, offset, bits), widen(chunk.y, offset, bits), widen(chunk.z, offset, bits),
                widen(chunk.w, offset, bits));
}

// To the nearest even small float. A format without a sign must get no negative value.
uvec4 narrow(vec4 value, int bits) {
    // Added to a power of two whose last place is the small float's, a value is rounded by the addition.
    int dropped = 23 - fraction_bits(bits);
    vec4 magnitude = min(abs(value), 65536.0);
    uvec4 scale = floatBitsToUint(max(magnitude, 1.0 / 16384.0)) & infinity(32);
    precise vec4 sum = magnitude + uintBitsToFloat(scale + (uint(dropped) << 23));
    uvec4 code = (floatBitsToUint(sum) & 0xFFFu) + (scale >> dropped) - (113u << fraction_bits(bits));
    return choose(isnan(value), uvec4(quiet_nan(bits)), code | ((floatBitsToUint(value) >> 16) & sign_bit(bits)));
}

vec3 decode_shared_exponent(uint texel) {
    return vec3((uvec3(texel) >> uvec3(0, 9, 18)) & 511u) * uintBitsToFloat(((texel >> 27) + 127u - 24u) << 23);
}

// The channels lie from 0 to 65408. Takes the smallest exponent that fits.
uint encode_shared_exponent(vec3 color) {
    uint exponent = max((floatBitsToUint(max(color.r, max(color.g, color.b))) + (1u << 14)) >> 23, 111u) - 111u;
    uvec3 mantissas = uvec3(roundEven(color * uintBitsToFloat((127u + 24u - exponent) << 23)));
    return mantissas.r | (mantissas.g << 9) | (mantissas.b << 18) | (exponent << 27);
}

// See format/srgb_tables.h.
uvec4 srgb_code_of_mean(uvec4 mean) {
    uvec4 bucket = mean >> 19;
    return (mean + uvec4(srgb_rounding[bucket.x], srgb_rounding[bucket.y], srgb_rounding[bucket.z],
                         srgb_rounding[bucket.w])) >>
           19;
}
