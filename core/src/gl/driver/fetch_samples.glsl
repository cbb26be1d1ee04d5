// A compute shader that copies one sample of some rows of a multisample texture to a buffer.
// The host defines SAMPLER and TEXEL, and ARRAY for an array texture.
layout(local_size_x = 64) in;

layout(binding = 0) uniform SAMPLER samples;
layout(location = 0) uniform ivec4 place;  // Width, first row, layer, sample.

layout(std430, binding = 0) writeonly buffer Rows {
    TEXEL texels[];
};

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (at.x < place.x) {
#ifdef ARRAY
        texels[at.y * place.x + at.x] = texelFetch(samples, ivec3(at.x, at.y + place.y, place.z), place.w);
#else
        texels[at.y * place.x + at.x] = texelFetch(samples, ivec2(at.x, at.y + place.y), place.w);
#endif
    }
}
