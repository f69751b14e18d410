VARYING vec3 slope_normal;
VARYING float patchiness;

#ifdef VERTEX
in vec3 position;
in vec4 normal; // w: broad variation that hides the tiling

void main() {
    slope_normal = normal.xyz;
    patchiness = normal.w;
    place(position, normal.xyz);
}
#elif defined(CASTING)
void main() {}
#else
uniform sampler2D layer0, layer1, layer2, layer3, layer4, layer5, layer6, layer7;
uniform vec4 rules[8]; // least and most normal.y, least and most height
uniform vec4 sizes[8];

#define FLAT(i, layer) texture(layer, world.xz * sizes[i].x).rgb
#define STEEP(i, layer) mix(texture(layer, world.xy * sizes[i].x).rgb, texture(layer, world.zy * sizes[i].x).rgb, sideways)
#define COVER(i, picture) cover(colour, picture, rules[i], up.y)

void cover(inout vec3 colour, vec3 picture, vec4 rule, float upness) {
    // The two pictures' own brightness roughens the border between them.
    float ragged = (picture.g - colour.g) * 1.5;
    float by_slope = min(upness - rule.x, rule.y - upness) * 22.0;
    float by_height = min(world.y - rule.z, rule.w - world.y) * 1.2 + patchiness;
    colour = mix(colour, picture, clamp(min(by_slope, by_height) + clamp(ragged, -0.45, 0.45) + 0.5, 0.0, 1.0));
}

void main() {
    vec3 up = normalize(slope_normal);
    float sideways = smoothstep(-0.15, 0.15, abs(up.x) - abs(up.z));
    vec3 colour = vec3(0.55, 0.58, 0.5);
    LAYERS
    colour *= 1.0 + patchiness * vec3(0.16, 0.09, 0.0);
#ifdef WATER
    float depth = water_level - world.y;
    float swell = sin(seconds * 1.3 + (world.x + world.z) * 0.6) * 0.03;
    colour = mix(colour, vec3(0.05, 0.36, 0.46), clamp(depth * 0.45, 0.0, 0.95));
    colour = mix(colour, vec3(0.95), clamp(1.6 - abs(depth - 0.04 - swell) * 30.0, 0.0, 0.7));
#endif
    pixel = vec4(mix(colour * light_on(up), haze, haziness()), 1.0);
}
#endif
