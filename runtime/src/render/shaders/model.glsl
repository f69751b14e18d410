VARYING vec3 surface_normal;
VARYING vec2 tex_coord;
VARYING vec4 flash;
// DETAILED adds vertex colours, emissive light and a normal map.
#ifdef DETAILED
VARYING vec4 linear_colour;
#endif

#ifdef VERTEX
in vec2 uv;
in vec4 row0, row1, row2, tint;
uniform float chrome;
#ifdef DETAILED
in uvec4 colour;
#endif

#ifdef FRAMES
in uvec4 point0, point1, point2, point3;
in ivec4 normal0, normal1, normal2, normal3;
uniform vec4 frame_scales[4]; // times the frame's weight, which is in w
uniform vec3 frame_offset;
#define ADD_FRAME(i, point, normal) p.xyz += vec3(point.xyz) * frame_scales[i].xyz; n += vec3(normal.xyz) * frame_scales[i].w;
#else
in vec3 position, normal;
#endif

#ifdef BONES
in uvec4 bones;
in vec4 weights;
uniform vec4 bone_rows[BONES * 3];

vec4 skin_row(uint row) {
    uvec4 at = bones * 3u + row;
    return bone_rows[at.x] * weights.x + bone_rows[at.y] * weights.y + bone_rows[at.z] * weights.z + bone_rows[at.w] * weights.w;
}
#endif

// Normals go through the cofactors, so that they stay upright under uneven scale.
void transform(inout vec4 p, inout vec3 n, vec4 a, vec4 b, vec4 c) {
    p.xyz = p * mat3x4(a, b, c);
    n = n * mat3(cross(b.xyz, c.xyz), cross(c.xyz, a.xyz), cross(a.xyz, b.xyz));
}

void main() {
#ifdef FRAMES
    vec4 p = vec4(frame_offset, 1.0);
    vec3 n = vec3(0.0);
    ADD_FRAME(0, point0, normal0) ADD_FRAME(1, point1, normal1)
    ADD_FRAME(2, point2, normal2) ADD_FRAME(3, point3, normal3)
#else
    vec4 p = vec4(position, 1.0);
    vec3 n = normal;
#endif
#ifdef BONES
    transform(p, n, skin_row(0u), skin_row(1u), skin_row(2u));
#endif
    transform(p, n, row0, row1, row2);
    surface_normal = n * inversesqrt(dot(n, n) + 1e-30);
    tex_coord = chrome > 0.5 ? vec2(dot(surface_normal, eye_right), dot(surface_normal, eye_up)) * 0.5 + 0.5 : uv;
    flash = tint;
#ifdef DETAILED
    linear_colour = vec4(colour) / 255.0;
    linear_colour.rgb *= linear_colour.rgb;
#endif
    set_position(p.xyz, surface_normal);
}
#else
uniform sampler2D albedo_map;
uniform vec4 material_colour;
uniform vec3 material_flags; // always self-lit, self-lit where alpha is zero, adds light
uniform vec2 alpha_cutoffs; // near, far

#ifdef DETAILED
uniform sampler2D emissive_map, normal_map;
uniform mat3 to_emissive_uv, to_normal_uv;
uniform vec3 emissive;
uniform float normal_strength;

// The tangents come from how the position and the UV change across the screen, so meshes need store none.
vec3 mapped_normal(vec3 normal) {
    vec2 uv = (to_normal_uv * vec3(tex_coord, 1.0)).xy;
    vec3 stored = texture(normal_map, uv).xyz * 2.0 - 1.0;
    vec3 across = dFdx(world), up = dFdy(world);
    vec2 uv_across = dFdx(uv), uv_up = dFdy(uv);
    float mirrored = sign(uv_across.x * uv_up.y - uv_up.x * uv_across.y);
    vec3 tangent = (across * uv_up.y - up * uv_across.y) * mirrored;
    vec3 bitangent = (up * uv_across.x - across * uv_up.x) * mirrored;
    tangent -= normal * dot(tangent, normal);
    bitangent -= normal * dot(bitangent, normal);
    vec3 tilt = tangent * inversesqrt(dot(tangent, tangent) + 1e-30) * stored.x
        + bitangent * inversesqrt(dot(bitangent, bitangent) + 1e-30) * stored.y;
    return normalize(tilt * normal_strength + normal * max(stored.z, 0.05));
}
#endif

void main() {
    vec4 colour = texture(albedo_map, tex_coord) * material_colour;
    vec3 normal = normalize(gl_FrontFacing ? surface_normal : -surface_normal);
#ifdef DETAILED
    colour *= vec4(sqrt(max(linear_colour.rgb, 0.0)), linear_colour.a);
    // Before any discard, which would leave the neighbouring pixels' derivatives undefined.
    normal = mapped_normal(normal);
    vec3 glow = texture(emissive_map, (to_emissive_uv * vec3(tex_coord, 1.0)).xy).rgb * emissive;
#endif
#ifdef MASKED
    if (colour.a < faded_cutoff(tex_coord * vec2(textureSize(albedo_map, 0)), alpha_cutoffs)) discard;
#endif
#ifndef SHADOW_PASS
    vec3 light = lighting(normal);
    light = mix(light, vec3(1.0), max(material_flags.x, material_flags.y * (1.0 - colour.a)));
    vec3 lit = colour.rgb * light;
#ifdef DETAILED
    lit = min(sqrt(lit * lit + glow * glow), 1.0);
#endif
    lit = apply_fog(mix(lit, flash.rgb, flash.a));
#ifdef BLENDED
    // An additive surface must not add the fog's colour a second time.
    lit -= apply_fog(vec3(0.0)) * material_flags.z;
    out_colour = vec4(lit * colour.a, colour.a * (1.0 - material_flags.z));
#else
    out_colour = vec4(lit, 1.0);
#endif
#endif
}
#endif
