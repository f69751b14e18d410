#ifdef VERTEX
in vec3 position, normal;
in vec2 uv, texel;
uniform vec4 lightmap_transform;

void main() {
    surface_normal = normal;
    tex_coord = uv + scrolled;
    lightmap_coord = texel * lightmap_transform.z + lightmap_transform.xy;
    set_position(position, normal);
}
#else
void main() {
#ifdef RIPPLES
    // Whole waves to a copy of the texture, since polygons' coordinates differ by whole copies.
    vec2 at = tex_coord + sin(tex_coord.yx * 6.2831853 + seconds * 1.2) * 0.045;
#else
    vec2 at = tex_coord;
#endif
    shade(texture(albedo_map, at) * material_colour, at, normalize(surface_normal), vec4(0.0));
}
#endif
