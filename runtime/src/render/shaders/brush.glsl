VARYING vec3 surface_normal;
VARYING vec2 tex_coord;

#ifdef VERTEX
in vec3 position, normal;
in vec2 uv;

void main() {
    surface_normal = normal;
    tex_coord = uv;
    set_position(position, normal);
}
#else
uniform sampler2D albedo_map;
uniform vec4 material_colour;
uniform vec3 material_flags; // x: self-lit
uniform vec2 alpha_cutoffs; // near, far

void main() {
#ifdef LIQUID
    // Whole waves to a copy of the texture, since polygons' coordinates differ by whole copies.
    vec2 at = tex_coord + sin(tex_coord.yx * 6.2831853 + seconds * 1.2) * 0.045;
#else
    vec2 at = tex_coord;
#endif
    vec4 colour = texture(albedo_map, at) * material_colour;
#ifdef MASKED
    if (colour.a < faded_cutoff(tex_coord * vec2(textureSize(albedo_map, 0)), alpha_cutoffs)) discard;
#endif
#ifndef SHADOW_PASS
    vec3 lit = apply_fog(colour.rgb * mix(lighting(normalize(surface_normal)), vec3(1.0), material_flags.x));
#ifdef LIQUID
    out_colour = vec4(lit * colour.a, colour.a);
#else
    out_colour = vec4(lit, 1.0);
#endif
#endif
}
#endif
