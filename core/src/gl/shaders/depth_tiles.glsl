// Reads the depth tiles of resource/depth/tiles.h, four pixels of a row at a time.

#if DEPTH_BITS != 0

// For each sample and pixel of the quad: x | y << 8, in sixteenths from the pixel's corner.
layout(location = 6) uniform ivec4 positions[16];

vec3 plane_at(uint word) {
    return uintBitsToFloat(uvec3(words[word], words[word + 1u], words[word + 2u]));
}

// The same sums as depth_code() on the CPU.
uint depth_code(vec3 plane, float x, float y) {
    precise float raw = (plane.x + plane.y * x) + plane.z * y;
    float z = raw > 0.0 ? min(raw, 1.0) : 0.0;
#if DEPTH_BITS == 32
    return floatBitsToUint(z) & 0x7FFFFFFFu;
#else
    precise float scaled = z * float(1 << DEPTH_BITS);
    precise float rest = (scaled - floor(scaled)) - z;
    return uint(int(scaled) + int(rest >= 0.5) - int(rest < -0.5));
#endif
}

// One sample of the pixels from x, a multiple of 4.
uvec4 depth_texels(Strip strip, uint x, uint y, uint sample_index) {
    uint tile = words[strip.start * 4u + x / 8u];
    uint payload = strip.start * 4u + (tile >> 5);
    uint count = tile & 31u;
    uint index = sample_index * 64u + (y & 7u) * 8u + (x & 7u);
    if (count == 0u) {
        uint first = payload + (DEPTH_BITS == 16 ? index / 2u : index);
        return DEPTH_BITS == 16 ? (uvec2(words[first], words[first + 1u]).xxyy >> uvec4(0, 16, 0, 16)) & 0xFFFFu
                                : uvec4(words[first], words[first + 1u], words[first + 2u], words[first + 3u]);
    }
    uvec4 planes = uvec4(payload);
    if (count > 1u) {
        uint bits = uint(findMSB(count - 1u) + 1);
        uint word = payload + 3u * (count < 14u ? count : 16u) + index * bits / 32u;
        uint shift = index * bits % 32u;
        uint selectors = (words[word] >> shift) | (words[word + 1u] << (31u - shift) << 1u);
        planes += 3u * ((uvec4(selectors) >> (uvec4(0, 1, 2, 3) * bits)) & ((1u << bits) - 1u));
    }
    vec3 first = plane_at(planes.x);
    ivec4 offsets = (y & 1u) == 0u ? positions[sample_index].xyxy : positions[sample_index].zwzw;
    vec4 across = vec4((int(x & 7u) + ivec4(0, 1, 2, 3)) * 16 + (offsets & 255)) * 0.0625;
    vec4 down = vec4(int(y & 7u) * 16 + (offsets >> 8)) * 0.0625;
    if (planes == planes.xxxx) {
        return uvec4(depth_code(first, across.x, down.x), depth_code(first, across.y, down.y),
                     depth_code(first, across.z, down.z), depth_code(first, across.w, down.w));
    }
    return uvec4(depth_code(first, across.x, down.x), depth_code(plane_at(planes.y), across.y, down.y),
                 depth_code(plane_at(planes.z), across.z, down.z), depth_code(plane_at(planes.w), across.w, down.w));
}

#endif
