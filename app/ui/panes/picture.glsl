// Draws part of a picture's texture as one quad. Compiled once with VERTEX defined and once without.

#ifdef VERTEX

uniform vec4 corners;  // Left, top, right and bottom in clip space.
uniform vec4 texels;   // The same in texels.
out vec2 place;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    place = mix(texels.xy, texels.zw, corner);
    gl_Position = vec4(mix(corners.xy, corners.zw, corner), 0.0, 1.0);
}

#else

uniform sampler2D picture;  // sRGB and premultiplied, so it is filtered in linear light.
uniform float texels_per_pixel;
uniform float level;
uniform float checker_size;
uniform float brightness;
in vec2 place;
out vec4 color;

void main() {
    // Magnified texels stay square, and blend only across the one screen pixel that their border crosses.
    vec2 border = floor(place + 0.5);
    vec2 sharp = border + clamp((place - border) / min(texels_per_pixel, 1.0), -0.5, 0.5);
    vec4 texel = textureLod(picture, sharp / vec2(textureSize(picture, 0)), level);

    ivec2 square = ivec2(gl_FragCoord.xy / checker_size);
    float checker = ((square.x ^ square.y) & 1) == 0 ? 0.10 : 0.22;
    vec3 light = (texel.rgb + checker * (1.0 - texel.a)) * brightness;
    vec3 encoded = mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
    color = vec4(encoded, 1.0);
}

#endif
