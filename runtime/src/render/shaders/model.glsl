VARYING vec4 flash;
// EMISSIVE adds vertex colours too, which saves a variant.
#ifdef EMISSIVE
VARYING vec4 linear_colour;
#endif

#ifdef VERTEX
in vec2 uv;
in vec4 row0, row1, row2, tint;
in vec4 baked; // a probe, or where its lightmap is
#ifdef LIGHTMAP
in vec2 texel;
#else
in vec4 baked_direction;
#endif
uniform float chrome;
#ifdef EMISSIVE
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
    tex_coord = chrome > 0.5 ? vec2(dot(surface_normal, eye_right), dot(surface_normal, eye_up)) * 0.5 + 0.5 : uv + scrolled;
    flash = tint;
#ifdef LIGHTMAP
    lightmap_coord = texel * baked.z + baked.xy;
#else
    probe = baked;
    probe_direction = baked_direction.xyz;
#endif
#ifdef EMISSIVE
    linear_colour = vec4(colour) / 255.0;
    linear_colour.rgb *= linear_colour.rgb;
#endif
    set_position(p.xyz, surface_normal);
}
#else
void main() {
    vec4 colour = texture(albedo_map, tex_coord) * material_colour;
#ifdef EMISSIVE
    colour *= vec4(sqrt(max(linear_colour.rgb, 0.0)), linear_colour.a);
#endif
    shade(colour, tex_coord, normalize(gl_FrontFacing ? surface_normal : -surface_normal), flash);
}
#endif
