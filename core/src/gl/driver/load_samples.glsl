// A fragment shader that gives each sample of the target the texel of its own layer of `samples`.
// The host defines SAMPLER and TEXEL, and DEPTH or STENCIL for those planes.
layout(binding = 0) uniform SAMPLER samples;
layout(location = 0) uniform int first_row;

#if defined(STENCIL)
layout(location = 1) uniform uint bit;
#elif !defined(DEPTH)
layout(location = 0) out TEXEL color;
#endif

void main() {
    TEXEL texel = texelFetch(samples, ivec3(ivec2(gl_FragCoord.xy) - ivec2(0, first_row), gl_SampleID), 0);
#if defined(STENCIL)
    // A shader cannot write stencil, so each bit is set by a draw of its own.
    if ((texel.r & bit) == 0u) {
        discard;
    }
#elif defined(DEPTH)
    gl_FragDepth = texel.r;
#else
    color = texel;
#endif
}
