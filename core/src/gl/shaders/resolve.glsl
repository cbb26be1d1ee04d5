// Copies or reduces a span of one row for each work group. gl_WorkGroupID.z is the sample that a copy takes.

layout(local_size_x = GROUP_THREADS) in;

layout(std430, binding = 1) writeonly restrict buffer Result {
    uvec4 result[];
};

const uint GROUP_CHUNKS = GROUP_THREADS * THREAD_CHUNKS;

// The reduced edge pixels of this group's span, which may start and end inside a chunk.
shared uint reduced_edges[(GROUP_CHUNKS + 4u) * 4u];

#if REDUCTION == COPY
#define REDUCE_SAMPLES(load)   \
    uint s = gl_WorkGroupID.z; \
    return load;
#else
// Loading SAMPLE_STEP samples before folding any keeps that many reads in flight.
#define REDUCE_SAMPLES(load)                                           \
    Folded folded[FIELDS];                                             \
    for (int field = 0; field < FIELDS; ++field) {                     \
        folded[field] = begin_fold(field);                             \
    }                                                                  \
    for (uint batch = 0u; batch < SAMPLES; batch += SAMPLE_STEP) {     \
        uvec4 loaded[SAMPLE_STEP];                                     \
        for (uint i = 0u; i < SAMPLE_STEP; ++i) {                      \
            uint s = batch + i;                                        \
            loaded[i] = load;                                          \
        }                                                              \
        for (uint i = 0u; i < SAMPLE_STEP; ++i) {                      \
            for (int field = 0; field < FIELDS; ++field) {             \
                folded[field] = fold(folded[field], loaded[i], field); \
            }                                                          \
        }                                                              \
    }                                                                  \
    return join_fields(folded, findLSB(SAMPLES));
#endif

uvec4 reduce_stored(uint first, uint stride){REDUCE_SAMPLES(chunks[first + s * stride])}
#if DEPTH_BITS != 0
uvec4 depth_chunk(Strip strip, uint chunk, uint y, uint sample_index) {
    uvec4 texels = uvec4(0u);
    for (uint i = 0u; i < 16u / TEXEL_BYTES; ++i) {
        texels[i * TEXEL_BYTES / 4u] |= depth_texel(strip, chunk * 16u / TEXEL_BYTES + i, y, sample_index)
                                        << (i * TEXEL_BYTES % 4u * 8u);
    }
    return texels;
}

uvec4 reduce_depth(Strip strip, uint chunk, uint y){REDUCE_SAMPLES(depth_chunk(strip, chunk, y, s))}
#endif

uint first_pixel(uint chunk) {
    return TEXEL_BYTES == 12u ? chunk * 4u / 3u : chunk * (16u / TEXEL_BYTES);
}

// The marks of the pixels in a chunk. Only 12-byte texels can straddle two groups.
uvec2 marks_of_chunk(Strip strip, uint chunk, uint y) {
    uint x = min(first_pixel(chunk), WIDTH);
    uvec2 marks = marks_from(strip, x, y);
    if (TEXEL_BYTES == 12u && x % 32u == 31u && x < WIDTH) {
        marks.x |= marks_from(strip, x + 1u, y).x << 1;
    }
    return marks;
}

// `base` is the byte of the strip's edges at which reduced_edges starts.
uvec4 merge_edges(uvec4 texels, uint chunk, uvec2 marks, uint base) {
    const uint unit = min(TEXEL_BYTES, 4u);
    uint skipped = TEXEL_BYTES == 12u ? chunk * 16u % 12u : 0u;
    for (uint byte_index = 0u; byte_index < 16u; byte_index += unit) {
        uint pixel = (skipped + byte_index) / TEXEL_BYTES;
        if ((marks.x & (1u << pixel)) != 0u) {
            uint rank = marks.y + uint(bitCount(marks.x & ((1u << pixel) - 1u)));
            uint from = rank * TEXEL_BYTES + (skipped + byte_index) % TEXEL_BYTES - base;
            uint word = reduced_edges[from / 4u];
            texels[byte_index / 4u] = unit == 4u ? word
                                                 : bitfieldInsert(texels[byte_index / 4u], word >> (from % 4u * 8u),
                                                                  int(byte_index % 4u * 8u), int(unit * 8u));
        }
    }
    return texels;
}

uint cleared_tiles(Strip strip, uint chunk, uint y) {
    return TEXEL_BYTES <= 8u && strip.any_cleared ? cleared_from(first_pixel(chunk), y) : 0u;
}

// A chunk lies in one tile, except that single bytes span two.
void write_chunk(uint chunk, uint cleared, uvec4 texels) {
    if ((cleared & (TEXEL_BYTES == 1u ? 3u : 1u)) != 0u) {
        uvec4 tiles = TEXEL_BYTES == 1u ? uvec4(1u, 1u, 2u, 2u) : uvec4(1u);
        texels = choose(notEqual(tiles & cleared, uvec4(0u)), normalise(CLEAR_CHUNK), texels);
    }
    result[(gl_WorkGroupID.z * ROWS + gl_WorkGroupID.y) * (END_CHUNK - FIRST_CHUNK) + chunk - FIRST_CHUNK] = texels;
}

// The marked pixels are reduced densely, and merged into a copy of sample 0.
void resolve_packed(Strip strip, uint y, uint begin, uint end) {
    uint first_edge = marks_from(strip, first_pixel(begin), y).y * TEXEL_BYTES / 16u;
    uint end_edge =
        (marks_from(strip, min((end * 16u + TEXEL_BYTES - 1u) / TEXEL_BYTES, WIDTH), y).y * TEXEL_BYTES + 15u) / 16u;
    uvec4 texels[THREAD_CHUNKS];
    uvec2 marks[THREAD_CHUNKS];
    uint cleared[THREAD_CHUNKS];
    for (uint i = 0u; i < THREAD_CHUNKS; ++i) {
        uint chunk = min(begin + i * GROUP_THREADS + gl_LocalInvocationID.x, end - 1u);
        texels[i] = chunks[row_start(strip, y) + chunk];
        marks[i] = marks_of_chunk(strip, chunk, y);
        cleared[i] = cleared_tiles(strip, chunk, y);
    }
    for (uint edge = gl_LocalInvocationID.x; first_edge + edge < end_edge; edge += GROUP_THREADS) {
        uvec4 reduced = reduce_stored(strip.edges + first_edge + edge, strip.edge_stride);
        for (uint word = 0u; word < 4u; ++word) {
            reduced_edges[edge * 4u + word] = reduced[word];
        }
    }
    memoryBarrierShared();
    barrier();
    for (uint i = 0u; i < THREAD_CHUNKS; ++i) {
        uint chunk = begin + i * GROUP_THREADS + gl_LocalInvocationID.x;
        if (chunk < end) {
            write_chunk(chunk, cleared[i], merge_edges(normalise(texels[i]), chunk, marks[i], first_edge * 16u));
        }
    }
}

void main() {
    uint y = TOP + gl_WorkGroupID.y;
    uint begin = FIRST_CHUNK + gl_WorkGroupID.x * GROUP_CHUNKS;
    uint end = min(begin + GROUP_CHUNKS, END_CHUNK);
    Strip strip = strip_of(y);
#if ANY_PACKED
    if (strip.kind == PACKED) {
        resolve_packed(strip, y, begin, end);
        end = begin;
    }
#endif
    for (uint chunk = begin + gl_LocalInvocationID.x; chunk < end; chunk += GROUP_THREADS) {
        uint cleared = cleared_tiles(strip, chunk, y);
#if DEPTH_BITS != 0
        if (strip.kind == DEPTH_TILES) {
            write_chunk(chunk, cleared, (cleared & 1u) != 0u ? uvec4(0u) : reduce_depth(strip, chunk, y));
            continue;
        }
#endif
        write_chunk(chunk, cleared, reduce_stored(row_start(strip, y) + chunk, strip.image));
    }
}
