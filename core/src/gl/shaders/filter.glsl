// The filters, with the formulas of cpu/filter. A thread makes one texel, or one word of small texels.

layout(local_size_x = 32, local_size_y = 4) in;

layout(std430, binding = 1) writeonly restrict buffer Result {
    uint result[];
};

layout(std430, binding = 3) readonly restrict buffer Taps {
    ivec4 taps[];
};

// CHANNELS(F) expands to F(place in RGBA, bit offset, bits) for each channel but padding.
const uint TEXEL_WORDS = (TEXEL_BYTES + 3u) / 4u;
const uint THREAD_TEXELS = (4u + TEXEL_BYTES - 1u) / TEXEL_BYTES;

float decode_channel(uint word, int place, int offset, int bits) {
    uint code = (word >> offset) & low_bits(bits);
    if (TYPE == FLOATING) {
        return bits == 32 ? uintBitsToFloat(code) : widen(word, offset, bits);
    }
    if (TYPE == SNORM) {
        return max(float(sign_extend(uvec4(code), bits).x) / float(low_bits(bits - 1)), -1.0);
    }
    return TYPE == SRGB && place < 3 ? srgb_linear[code] : float(code) / float(low_bits(bits));
}

#define DECODE_CHANNEL(place, offset, bits) color[place] = decode_channel(texel[offset / 32], place, offset % 32, bits);

vec4 decode(uvec4 texel) {
    if (TYPE == SHARED_EXPONENT) {
        return vec4(decode_shared_exponent(texel.x), 1.0);
    }
    vec4 color = vec4(0.0, 0.0, 0.0, 1.0);
    CHANNELS(DECODE_CHANNEL);
    return color;
}

uint encode_channel(float value, int place, int bits) {
    if (TYPE == FLOATING) {
        return bits == 32 ? floatBitsToUint(value) : narrow(vec4(value), bits).x;
    }
    if (TYPE == SNORM) {
        return uint(int(sign(value) * floor(min(abs(value), 1.0) * float(low_bits(bits - 1)) + 0.5)));
    }
    value = clamp(value, 0.0, 1.0);
    if (TYPE == SRGB && place < 3) {
        return srgb_code_of_mean(uvec4(value * (255.0 * 12.92 * 524288.0))).x;
    }
    return min(uint(value * float(low_bits(bits)) + 0.5), low_bits(bits));
}

#define ENCODE_CHANNEL(place, offset, bits) \
    texel[offset / 32] |= (encode_channel(color[place], place, bits) & low_bits(bits)) << (offset % 32);

uvec4 encode(vec4 color) {
    if (TYPE == SHARED_EXPONENT) {
        return uvec4(encode_shared_exponent(abs(clamp(color.rgb, 0.0, 65408.0))));
    }
    uvec4 texel = uvec4(PADDING_BITS, 0u, 0u, 0u);
    CHANNELS(ENCODE_CHANNEL);
    return texel;
}

// Where the samples of one pixel are.
struct Pixel {
    uvec2 at;
    Strip strip;
    bool cleared;
    uint first;   // In bytes, in a packed strip.
    uint stride;  // 0 where the samples are all the same.
};

Pixel locate(ivec2 at) {
    Pixel pixel;
    pixel.at = uvec2(clamp(at, ivec2(0), ivec2(WIDTH, HEIGHT) - 1));
    pixel.strip = strip_of(pixel.at.y);
    pixel.cleared = (cleared_from(load_cleared(pixel.at.x, pixel.at.y), pixel.at.x) & 1u) != 0u;
    pixel.first = row_start(pixel.strip, pixel.at.y) * 16u + pixel.at.x * TEXEL_BYTES;
    pixel.stride = 0u;
    if (pixel.strip.kind == PACKED) {
        uvec2 marks = marks_from(load_marks(pixel.strip, pixel.at.x, pixel.at.y), pixel.at.x);
        bool marked = (marks.x & 1u) != 0u;
        pixel.first = marked ? pixel.strip.edges * 16u + marks.y * TEXEL_BYTES : pixel.first;
        pixel.stride = marked ? pixel.strip.edge_stride * 16u : 0u;
    }
    return pixel;
}

uvec4 dense_texel(Strip strip, uvec2 at, uint sample_index) {
    uint address = at.x * TEXEL_BYTES;
    uvec4 chunk = dense_chunk(strip, address / 16u, at.y, sample_index);
    uint word = address / 4u % 4u;
    // Only a 12-byte texel can run on into the next chunk.
    uvec4 next = TEXEL_BYTES == 12u && word > 1u ? dense_chunk(strip, address / 16u + 1u, at.y, sample_index) : chunk;
    uvec4 texel = word == 0u   ? chunk
                  : word == 1u ? chunk.yzww
                  : word == 2u ? uvec4(chunk.zw, next.xy)
                               : uvec4(chunk.w, next.xyz);
    return texel >> (TEXEL_BYTES < 4u ? address % 4u * 8u : 0u);
}

vec4 sample_of(Pixel pixel, uint sample_index) {
    uvec4 texel = CLEAR_CHUNK;
    if (pixel.cleared) {
        return decode(texel);
    }
#if DEPTH_BITS != 0
    if (pixel.strip.kind == DEPTH_TILES) {
        return decode(uvec4(depth_texels(pixel.strip, pixel.at.x & ~3u, pixel.at.y, sample_index)[pixel.at.x & 3u]));
    }
#endif
    if (pixel.strip.kind == DENSE) {
        return decode(dense_texel(pixel.strip, pixel.at, sample_index));
    }
    uint address = pixel.first + sample_index * pixel.stride;
    texel.x = words[address / 4u] >> (TEXEL_BYTES < 4u ? address % 4u * 8u : 0u);
    texel.y = TEXEL_WORDS > 1u ? words[address / 4u + 1u] : 0u;
    texel.z = TEXEL_WORDS > 2u ? words[address / 4u + 2u] : 0u;
    texel.w = TEXEL_WORDS > 3u ? words[address / 4u + 3u] : 0u;
    return decode(texel);
}

#if REDUCTION == KERNEL

// Keeps NaN, which an inspector must not hide.
vec4 clamp_at_zero(vec4 color) {
    uvec4 bits = floatBitsToUint(color);
    return CLAMPS_AT_ZERO
               ? uintBitsToFloat(choose(lessThanEqual(bits ^ sign_bit(32), uvec4(infinity(32))), uvec4(0u), bits))
               : color;
}

vec4 filter_pixel(ivec2 at) {
    int quad = (at.y & 1) * 2 + (at.x & 1);
    uint end = TAP_ENDS[quad];
    vec4 sum = vec4(0.0);
    // Taps come pixel by pixel, so each neighbour is looked up once.
    for (uint tap = quad == 0 ? 0u : TAP_ENDS[quad - 1]; tap < end;) {
        ivec2 offset = taps[tap].xy;
        Pixel pixel = locate(at + offset);
        do {
            sum += clamp_at_zero(sample_of(pixel, uint(taps[tap].z))) * intBitsToFloat(taps[tap].w);
        } while (++tap < end && taps[tap].xy == offset);
    }
    return clamp_at_zero(sum);
}

#else

// 1 / (1 + brightness), or NaN where a colour is not finite.
float tone_weight(vec4 color, float brightness) {
    bool finite = all(lessThan(floatBitsToUint(color.rgb) & 0x7FFFFFFFu, uvec3(infinity(32))));
    return finite ? 1.0 / (1.0 + brightness) : uintBitsToFloat(quiet_nan(32));
}

vec4 filter_pixel(ivec2 at) {
    Pixel pixel = locate(at);
    vec4 sum = vec4(0.0);
    precise vec4 total = vec4(0.0);
    for (uint s = 0u; s < SAMPLES; ++s) {
        vec4 color = sample_of(pixel, s);
#if REDUCTION == KARIS
        float weight = tone_weight(color, max(dot(color.rgb, vec3(LUMA_WEIGHTS)), 0.0));
        sum += color * weight;
        total += weight;
#else
        float peak = max(max(color.r, color.g), max(color.b, 0.0));
        float weight = tone_weight(color, peak);
        sum += vec4(color.rgb * weight, color.a);
        total += (1.0 + (peak - vec4(color.rgb, 0.0))) * weight;
#endif
    }
    return sum / (REDUCTION == KARIS ? total : vec4(vec3(min(min(total.r, total.g), min(total.b, total.a))), SAMPLES));
}

#endif

void main() {
    uvec2 thread = gl_GlobalInvocationID.xy;
    uint row_words = (END_CHUNK - FIRST_CHUNK) * 4u;
    uint unit = FIRST_CHUNK * 4u / TEXEL_WORDS + thread.x;
    if (thread.y >= ROWS || unit * TEXEL_WORDS >= END_CHUNK * 4u) {
        return;
    }
    uvec4 texels = uvec4(0u);
    for (uint i = 0u; i < THREAD_TEXELS; ++i) {
        texels |= encode(filter_pixel(ivec2(unit * THREAD_TEXELS + i, TOP + thread.y))) << (i * TEXEL_BYTES * 8u);
    }
    for (uint word = 0u; word < TEXEL_WORDS; ++word) {
        // A 12-byte texel may hang over either end of the row; the index then wraps or runs past it.
        uint index = unit * TEXEL_WORDS + word - FIRST_CHUNK * 4u;
        if (index < row_words) {
            result[thread.y * row_words + index] = texels[word];
        }
    }
}
