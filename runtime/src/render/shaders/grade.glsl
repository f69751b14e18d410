// The passes over a finished frame. BLUR is one step of the bloom, and the others grade it, with or without BLOOM.
#ifdef VERTEX
in vec2 corner;

void main() {
    world = vec3(corner * 0.5 + 0.5, 0.0);
    gl_Position = vec4(corner, 0.0, 1.0);
}
#else
uniform sampler2D picture;

vec3 bright_part(vec3 colour) {
    // The strongest channel counts as well as the luminance, or nothing red would ever bloom.
    float brightness = (max(colour.r, max(colour.g, colour.b)) + dot(colour, vec3(0.3, 0.59, 0.11))) * 0.5;
    return colour * smoothstep(0.55, 1.0, brightness);
}

#ifdef BLUR
uniform vec2 drawn_part, reach; // of `picture`
uniform vec2 blur; // 1 to take only the bright part, and the share of the target that is replaced

vec3 tap(vec2 offset) {
    vec2 last = drawn_part - 0.5 / vec2(textureSize(picture, 0));
    vec3 colour = texture(picture, min(world.xy * drawn_part + offset * reach, last)).rgb;
    return mix(colour, bright_part(colour), blur.x);
}

void main() {
    vec3 sum = tap(vec2(-1.0, -1.0)) + tap(vec2(1.0, -1.0)) + tap(vec2(-1.0, 1.0)) + tap(vec2(1.0, 1.0));
    out_colour = vec4(sum * 0.25, 1.0) * blur.y;
}
#else
uniform sampler2D bloom_map;
uniform vec2 frame_size;
uniform vec3 highlights, shadows;
uniform vec4 tone; // contrast, saturation, vignette, bloom
uniform vec3 coarseness; // pixels across a square, steps from black to white, dither

// A 2 by 2 Bayer matrix.
float bayer(vec2 square) {
    return fract(square.x * 0.5 + mod(square.y, 2.0) * 0.75);
}

void main() {
    vec2 square = floor(gl_FragCoord.xy / coarseness.x);
    vec2 pixel = min(floor((square + 0.5) * coarseness.x), frame_size - 1.0), at = (pixel + 0.5) / frame_size;
    vec3 colour = texelFetch(picture, ivec2(pixel), 0).rgb;
#ifdef BLOOM
    // Only what spills from brighter neighbours is added, or an even sky would be bleached.
    vec3 spill = max(texture(bloom_map, at).rgb - bright_part(colour), 0.0);
    colour += (1.0 - colour) * min(spill * tone.w, 1.0);
#endif
    colour = clamp(mix(vec3(dot(colour, vec3(0.3, 0.59, 0.11))), colour, tone.y), 0.0, 1.0);
    // An S-curve, which keeps black and white where they are and clips nothing.
    colour = mix(colour, colour * colour * (3.0 - 2.0 * colour), tone.x - 1.0);
    colour = mix(shadows, highlights, colour) * (1.0 - tone.z * smoothstep(0.08, 0.55, dot(at - 0.5, at - 0.5)));
    float threshold = mix(0.5, bayer(square) + bayer(floor(square * 0.5)) * 0.25 + 0.03125, coarseness.z);
    out_colour = vec4(floor(colour * coarseness.y + threshold) / coarseness.y, 1.0);
}
#endif
#endif
