// The source, as Page lays it out: a table of strips, their cleared tiles, then the compressed ones' bytes.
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

layout(binding = 0) uniform usampler2DArray dense_strips;

layout(std430, binding = 2) readonly restrict buffer SrgbTables {
    uint srgb_light[256];
    uint srgb_rounding[3296];
    float srgb_linear[256];
};

layout(location = 0) uniform uvec4 arguments[6];

#define WIDTH arguments[0].x
#define HEIGHT arguments[0].y
#define SAMPLES (KNOWN_SAMPLES != 0u ? KNOWN_SAMPLES : arguments[0].z)
#define ROW_CHUNKS arguments[0].w
#define FIRST_STRIP arguments[1].x
#define CLEARED_START arguments[1].y
#define CLEARED_STRIDE arguments[1].z
#define GROUPS_PER_ROW arguments[1].w
#define SLOTS_START arguments[2].x
#define SLOT_CHUNKS arguments[2].y
// The strips to work on are of one kind, and where each lies follows from its index.
#define REGULAR (arguments[2].z != 0u)
#define ANY_CLEARED (arguments[2].w != 0u)
// The part to work on. Results keep the source's alignment, so no shader shifts bytes or masks an edge.
#define FIRST_CHUNK arguments[3].x
#define END_CHUNK arguments[3].y
#define TOP arguments[3].z
#define ROWS arguments[3].w
#define CLEAR_CHUNK arguments[4]
#define TAP_ENDS arguments[5]

struct Strip {
    uint kind;
    uint start;  // For a dense strip, its layer. All offsets and strides are in chunks.
    uint edges;
    uint edge_stride;
};

uint strip_index(uint y) {
    return y / 8u - FIRST_STRIP;
}

Strip strip_of(uint y) {
    uvec4 entry = chunks[strip_index(y)];
    return Strip(entry.x, entry.y, entry.z, entry.w);
}

uvec4 dense_chunk(Strip strip, uint chunk, uint y, uint sample_index) {
    return texelFetch(dense_strips, ivec3(chunk, sample_index * 8u + (y & 7u), strip.start), 0);
}

// Of a packed strip's image of sample 0.
uint row_start(Strip strip, uint y) {
    return strip.start + (y & 7u) * ROW_CHUNKS;
}

// Loading and decoding are apart here, so that a shader can start all its loads before it waits for any.

uint load_cleared(uint x, uint y) {
    return words[CLEARED_START + strip_index(y) * CLEARED_STRIDE + x / 256u];
}

// The cleared bits of the tiles from pixel x's own onwards, as far as their word holds them.
uint cleared_from(uint loaded, uint x) {
    return loaded >> (x / 8u & 31u);
}

uvec2 load_marks(Strip strip, uint x, uint y) {
    uint image = min(8u, HEIGHT - (y & ~7u)) * ROW_CHUNKS;
    return pairs[(strip.start + image) * 2u + (y & 7u) * GROUPS_PER_ROW + x / 32u];
}

// The marks from pixel x onwards, as far as their group holds them, and how many come before it.
uvec2 marks_from(uvec2 loaded, uint x) {
    uint bit = x & 31u;
    return uvec2(loaded.x >> bit, loaded.y + uint(bitCount(loaded.x & ((1u << bit) - 1u))));
}
