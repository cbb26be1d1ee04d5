// The source, as SourceMirror lays it out: a table of strips, their cleared tiles, then their bytes.
// A chunk is 16 bytes. The strips' own layouts are those of resource/strip.h.

layout(std430, binding = 0) readonly restrict buffer PageChunks {
    uvec4 chunks[];
};
layout(std430, binding = 0) readonly restrict buffer PagePairs {
    uvec2 pairs[];
};
layout(std430, binding = 0) readonly restrict buffer PageWords {
    uint words[];
};

layout(std430, binding = 2) readonly restrict buffer Tables {
    uint srgb_light[256];
    uint srgb_rounding[3296];
    float srgb_linear[256];
    ivec4 taps[];
};

layout(location = 0) uniform uvec4 arguments[5];

#define WIDTH arguments[0].x
#define HEIGHT arguments[0].y
#define SAMPLES arguments[0].z
#define ROW_CHUNKS arguments[0].w
#define FIRST_STRIP arguments[1].x
#define CLEARED_START arguments[1].y
#define CLEARED_STRIDE arguments[1].z
#define GROUPS_PER_ROW arguments[1].w
// The part to work on. Results keep the source's alignment, so no shader shifts bytes or masks an edge.
#define FIRST_CHUNK arguments[2].x
#define END_CHUNK arguments[2].y
#define TOP arguments[2].z
#define ROWS arguments[2].w
#define CLEAR_CHUNK arguments[3]
#define TAP_ENDS arguments[4]

struct Strip {
    uint kind;
    uint start;  // All offsets and strides are in chunks.
    uint image;  // The size of one sample's image.
    uint edges;
    uint edge_stride;
};

Strip strip_of(uint y) {
    uvec4 entry = chunks[y / 8u - FIRST_STRIP];
    return Strip(entry.x, entry.y, min(8u, HEIGHT - (y & ~7u)) * ROW_CHUNKS, entry.z, entry.w);
}

uint row_start(Strip strip, uint y) {
    return strip.start + (y & 7u) * ROW_CHUNKS;
}

// Loading and decoding are apart here, so that a shader can start all its loads before it waits for any.

uint load_cleared(uint x, uint y) {
    return words[CLEARED_START + (y / 8u - FIRST_STRIP) * CLEARED_STRIDE + x / 256u];
}

// The cleared bits of the tiles from pixel x's own onwards, as far as their word holds them.
uint cleared_from(uint loaded, uint x) {
    return loaded >> (x / 8u & 31u);
}

uvec2 load_marks(Strip strip, uint x, uint y) {
    return pairs[(strip.start + strip.image) * 2u + (y & 7u) * GROUPS_PER_ROW + x / 32u];
}

// The marks from pixel x onwards, as far as their group holds them, and how many come before it.
uvec2 marks_from(uvec2 loaded, uint x) {
    uint bit = x & 31u;
    return uvec2(loaded.x >> bit, loaded.y + uint(bitCount(loaded.x & ((1u << bit) - 1u))));
}

#if DEPTH_BITS != 0
layout(
    location = 5) uniform ivec4 positions[16];  // For each sample and pixel of the quad: x | y << 8, from the corner.

// The same sums as depth_code() in resource/depth_tiles.h.
uint depth_code(vec3 plane, vec2 at) {
    precise float raw = (plane.x + plane.y * at.x) + plane.z * at.y;
    float z = raw > 0.0 ? min(raw, 1.0) : 0.0;
#if DEPTH_BITS == 32
    return floatBitsToUint(z) & 0x7FFFFFFFu;
#else
    precise float scaled = z * float(1 << DEPTH_BITS);
    precise float rest = (scaled - floor(scaled)) - z;
    return uint(int(scaled) + int(rest >= 0.5) - int(rest < -0.5));
#endif
}

uint depth_texel(Strip strip, uint x, uint y, uint sample_index) {
    uint tile = words[strip.start * 4u + x / 8u];
    uint payload = strip.start * 4u + (tile >> 5);
    uint count = tile & 31u;
    uint index = sample_index * 64u + (y & 7u) * 8u + (x & 7u);
    if (count == 0u) {
        return DEPTH_BITS == 16 ? (words[payload + index / 2u] >> (index % 2u * 16u)) & 0xFFFFu
                                : words[payload + index];
    }
    uint plane = payload;
    if (count > 1u) {
        uint bits = uint(findMSB(count - 1u) + 1);
        uint word = payload + 3u * (count < 14u ? count : 16u) + index * bits / 32u;
        uint shift = index * bits % 32u;
        uint selectors = (words[word] >> shift) | (words[word + 1u] << (31u - shift) << 1u);
        plane += 3u * (selectors & ((1u << bits) - 1u));
    }
    int offset = positions[sample_index][(y & 1u) * 2u + (x & 1u)];
    vec2 at = vec2(ivec2(x & 7u, y & 7u) * 16 + ivec2(offset & 255, offset >> 8)) * 0.0625;
    return depth_code(uintBitsToFloat(uvec3(words[plane], words[plane + 1u], words[plane + 2u])), at);
}
#endif
