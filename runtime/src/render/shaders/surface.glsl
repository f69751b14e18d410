// Shades a material, for brushes and models. EMISSIVE adds its glow, and DETAILED its normal map and shine as well.
VARYING vec3 surface_normal;
VARYING vec2 tex_coord;
uniform vec2 scrolled;

#ifndef VERTEX
uniform sampler2D albedo_map;
uniform vec4 material_colour;
uniform vec3 material_flags; // always self-lit, self-lit where alpha is zero, adds light
uniform vec2 alpha_cutoffs; // near, far

#ifdef EMISSIVE
uniform sampler2D emissive_map;
uniform mat3 to_emissive_uv;
uniform vec3 emissive;
#endif

#ifdef DETAILED
uniform sampler2D normal_map;
uniform mat3 to_normal_uv;
uniform float normal_strength;
uniform vec3 shine; // its strength, the highlight's exponent, metalness

// The tangents come from how the position and the UV change across the screen, so meshes need store none.
vec3 mapped_normal(vec3 normal, vec2 at) {
    vec2 uv = (to_normal_uv * vec3(at, 1.0)).xy;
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

// In linear light: the key light's normalised Blinn-Phong highlight, and a sheen of the light all round at a slant.
vec3 reflection(vec3 albedo, vec3 normal, vec3 light) {
    vec3 to_eye = normalize(eye - world), between = key_direction + to_eye;
    float aligned = dot(normal, between) * inversesqrt(dot(between, between) + 1e-12);
    float highlight = pow(clamp(aligned, 1e-4, 1.0), shine.y) * (shine.y * 0.125 + 1.0);
    float slant = 1.0 - min(abs(dot(normal, to_eye)), 1.0), fresnel = slant * slant * slant * slant * slant;
    vec3 head_on = mix(vec3(0.04), albedo * albedo, shine.z);
    vec3 direct = key_light * (highlight * max(dot(normal, key_direction), 0.0) * exposure);
    return (head_on * direct + light * light * (fresnel * shine.x * 0.4)) * min(shine.x * 4.0, 1.0);
}
#endif

// `colour` was sampled at `at`, and `flash` is mixed in by its alpha.
void shade(vec4 colour, vec2 at, vec3 flat_normal, vec4 flash) {
    vec3 normal = flat_normal;
    // Before any discard, which would leave the neighbouring pixels' derivatives undefined.
#ifdef DETAILED
    normal = mapped_normal(normal, at);
#endif
#ifdef EMISSIVE
    vec3 glow = texture(emissive_map, (to_emissive_uv * vec3(at, 1.0)).xy).rgb * emissive;
#endif
#ifdef MASKED
    if (colour.a < faded_cutoff(tex_coord * vec2(textureSize(albedo_map, 0)), alpha_cutoffs)) discard;
#endif
#ifndef SHADOW_PASS
    vec3 light = lighting(normal, flat_normal);
    vec3 lit = colour.rgb * mix(light, vec3(1.0), max(material_flags.x, material_flags.y * (1.0 - colour.a)));
#ifdef EMISSIVE
    lit = min(mix(sqrt(lit * lit + glow * glow), max(lit, glow), material_flags.x), 1.0);
#endif
    lit = mix(lit, flash.rgb, flash.a);
#ifdef BLENDED
    lit *= colour.a;
#endif
#ifdef DETAILED
    // Even clear glass has highlights, but a hole has none.
    vec3 reflected = reflection(colour.rgb, normal, light);
#ifdef BLENDED
    reflected *= min(colour.a * 8.0, 1.0);
#endif
    lit = min(sqrt(lit * lit + reflected), 1.0);
#endif
#ifdef BLENDED
    // It brings only as much of the fog's colour as it hides.
    float hidden = colour.a * (1.0 - material_flags.z), fog_amount = fragment_fog();
    out_colour = vec4(apply_fog(lit, fog_amount) - apply_fog(vec3(0.0), fog_amount) * (1.0 - hidden), hidden);
#else
    out_colour = vec4(apply_fog(lit), 1.0);
#endif
#endif
}
#endif

