// Copies or reduces a span of a few rows for each work group, where the row's strip is of this shader's KIND.
// gl_WorkGroupID.z is the sample that a copy takes.

layout(local_size_x = ROW_THREADS, local_size_y = GROUP_ROWS) in;

layout(std430, binding = 1) writeonly restrict buffer Result {
    uvec4 result[];
};

const uint GROUP_CHUNKS = ROW_THREADS * THREAD_CHUNKS;

// One sample of the unit that is reduced: a chunk of the row, or a word of the strip's edges. Edges go a word
// at a time to leave registers for more threads, which hides the latency of finding them.
uvec4 load_sample(Strip strip, uint unit, uint y, uint sample_index) {
#if KIND == DENSE
    return dense_chunk(strip, unit, y, sample_index);
#elif KIND == PACKED
    return uvec4(words[(strip.edges + sample_index * strip.edge_stride) * 4u + unit]);
#elif DEPTH_BITS == 16
    uvec4 left = depth_texels(strip, unit * 8u, y, sample_index);
    uvec4 right = depth_texels(strip, unit * 8u + 4u, y, sample_index);
    return uvec4(left.xz, right.xz) | (uvec4(left.yw, right.yw) << 16);
#else
    return depth_texels(strip, unit * 4u, y, sample_index);
#endif
}

#define BEGIN_FIELD(index, offset, bits) Folded folded##index = begin_fold();
#define FOLD_FIELD(index, offset, bits)                                                      \
    folded##index = fold(folded##index, a, offset, bits);                                    \
    folded##index = SAMPLE_STEP > 1u ? fold(folded##index, b, offset, bits) : folded##index; \
    folded##index = SAMPLE_STEP > 2u ? fold(fold(folded##index, c, offset, bits), d, offset, bits) : folded##index;

uvec4 reduce(Strip strip, uint unit, uint y) {
#if REDUCTION == COPY
    return load_sample(strip, unit, y, gl_WorkGroupID.z);
#else
    FIELDS(BEGIN_FIELD);
    for (uint first = 0u; first < SAMPLES; first += SAMPLE_STEP) {
        // Loading several samples before folding any keeps that many reads in flight.
        uvec4 a = load_sample(strip, unit, y, first);
        uvec4 b = SAMPLE_STEP > 1u ? load_sample(strip, unit, y, first + 1u) : a;
        uvec4 c = SAMPLE_STEP > 2u ? load_sample(strip, unit, y, first + 2u) : a;
        uvec4 d = SAMPLE_STEP > 2u ? load_sample(strip, unit, y, first + 3u) : a;
#if KIND == PACKED
        // Without taps this changes nothing, but it stops NVIDIA's compiler from folding between the loads.
        a |= b.x & c.x & d.x & TAP_ENDS.x;
#endif
        FIELDS(FOLD_FIELD);
    }
    return JOIN_FIELDS;
#endif
}

uint first_pixel(uint chunk) {
    return TEXEL_BYTES == 12u ? chunk * 4u / 3u : chunk * (16u / TEXEL_BYTES);
}

// A bit for each tile of the chunk: it lies in one, except that single bytes span two.
uint cleared_tiles(uint loaded, uint chunk) {
    return TEXEL_BYTES <= 8u ? cleared_from(loaded, first_pixel(chunk)) & (TEXEL_BYTES == 1u ? 3u : 1u) : 0u;
}

void write_chunk(uint chunk, uint cleared, uvec4 texels) {
    if (cleared != 0u) {
        uvec4 tiles = TEXEL_BYTES == 1u ? uvec4(1u, 1u, 2u, 2u) : uvec4(1u);
        texels = choose(notEqual(tiles & cleared, uvec4(0u)), normalise(CLEAR_CHUNK), texels);
    }
    result[(gl_WorkGroupID.z * ROWS + gl_GlobalInvocationID.y) * (END_CHUNK - FIRST_CHUNK) + chunk - FIRST_CHUNK] =
        texels;
}

#if KIND == PACKED

// The reduced edge pixels of this group's span, whose ends may lie inside a texel.
shared uint reduced_edges[GROUP_CHUNKS * 4u + 8u];

// The marks of the pixels in a chunk. Only 12-byte texels can straddle two groups.
uvec2 marks_of_chunk(Strip strip, uvec2 loaded, uint chunk, uint y) {
    uint x = first_pixel(chunk);
    uvec2 marks = marks_from(loaded, x);
    if (TEXEL_BYTES == 12u && x % 32u == 31u) {
        marks.x |= load_marks(strip, x + 1u, y).x << 1;
    }
    return marks;
}

// `base` is the byte of the strip's edges at which reduced_edges starts.
uvec4 merge_edges(uvec4 texels, uint chunk, uvec2 marks, uint base) {
    const uint unit = min(TEXEL_BYTES, 4u);
    uint skipped = TEXEL_BYTES == 12u ? chunk * 16u % 12u : 0u;
    uint from = marks.y * TEXEL_BYTES + ((marks.x & 1u) != 0u ? skipped : 0u) - base;
    for (uint to = 0u; to < 16u; to += unit) {
        if ((marks.x & (1u << ((skipped + to) / TEXEL_BYTES))) != 0u) {
            uint word = reduced_edges[from / 4u];
            texels[to / 4u] = unit == 4u ? word
                                         : bitfieldInsert(texels[to / 4u], word >> (from % 4u * 8u), int(to % 4u * 8u),
                                                          int(unit * 8u));
            from += unit;
        }
    }
    return texels;
}

// The marked pixels are reduced densely, and merged into a copy of sample 0.
void resolve_span(Strip strip, uint y, uint begin, uint end) {
    uint end_pixel = min((end * 16u + TEXEL_BYTES - 1u) / TEXEL_BYTES, WIDTH);
    uvec2 first_group = load_marks(strip, first_pixel(begin), y);
    uvec2 end_group = load_marks(strip, end_pixel, y);
    uvec4 texels[THREAD_CHUNKS];
    uvec2 groups[THREAD_CHUNKS];
    uint cleared[THREAD_CHUNKS];
    for (uint i = 0u; i < THREAD_CHUNKS; ++i) {
        uint chunk = min(begin + i * ROW_THREADS + gl_LocalInvocationID.x, end - 1u);
        texels[i] = chunks[row_start(strip, y) + chunk];
        groups[i] = load_marks(strip, first_pixel(chunk), y);
        cleared[i] = load_cleared(first_pixel(chunk), y);
    }
    uint first_edge = marks_from(first_group, first_pixel(begin)).y * TEXEL_BYTES / 4u;
    uint end_edge = (marks_from(end_group, end_pixel).y * TEXEL_BYTES + 3u) / 4u;
    for (uint edge = first_edge + gl_LocalInvocationID.x; edge < end_edge; edge += ROW_THREADS) {
        reduced_edges[edge - first_edge] = reduce(strip, edge, y).x;
    }
    memoryBarrierShared();
    barrier();
    for (uint i = 0u; i < THREAD_CHUNKS; ++i) {
        uint chunk = begin + i * ROW_THREADS + gl_LocalInvocationID.x;
        if (chunk < end) {
            uvec2 marks = marks_of_chunk(strip, groups[i], chunk, y);
            write_chunk(chunk, cleared_tiles(cleared[i], chunk),
                        merge_edges(normalise(texels[i]), chunk, marks, first_edge * 4u));
        }
    }
}

#else

void resolve_span(Strip strip, uint y, uint begin, uint end) {
    uint chunk = begin + gl_LocalInvocationID.x;
    if (chunk < end) {
        uint cleared = ANY_CLEARED ? load_cleared(first_pixel(chunk), y) : 0u;
        uvec4 texels = KIND == DEPTH_TILES && cleared_tiles(cleared, chunk) != 0u ? uvec4(0u) : reduce(strip, chunk, y);
        write_chunk(chunk, cleared_tiles(cleared, chunk), texels);
    }
}

#endif

void main() {
    uint y = TOP + gl_GlobalInvocationID.y;
    uint begin = FIRST_CHUNK + gl_WorkGroupID.x * GROUP_CHUNKS;
    uint end = min(begin + GROUP_CHUNKS, END_CHUNK);
    if (GROUP_ROWS > 1u && gl_GlobalInvocationID.y >= ROWS) {
        return;
    }
    // On a regular page the first samples are asked for without waiting for the strip's entry.
    Strip strip = strip_of(y);
    strip.kind = KIND;
    strip.start = KIND == DENSE ? strip_index(y) : SLOTS_START + strip_index(y) * SLOT_CHUNKS;
    if (!REGULAR) {
        strip.kind = words[strip_index(y) * 4u];
        strip.start = words[strip_index(y) * 4u + 1u];
    }
    if (strip.kind == KIND) {
        resolve_span(strip, y, begin, end);
    }
}
