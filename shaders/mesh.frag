// Writes premultiplied colour, so that one blend function serves for covering and for adding light.

INTERPOLATION in vec4 v_color;
#if LIT_PIXELS
in vec3 v_position;
in vec3 v_normal;
#endif
#if TEXTURED
in vec2 v_uv;
uniform sampler2D image; // premultiplied
#endif
#if FOGGY
uniform vec4 fog[2];
in float v_fog;
#endif

out vec4 result;

// Fainter than this, a translucent thing lets the depth of what is behind it decide the blur.
const float FAINT = 0.25;

void main()
{
    result = vec4(v_color.rgb, 1.0);
#if LIT_PIXELS
    result.rgb = lit(v_color.rgb, v_position, normalize(v_normal));
#endif
#if BLENDED
    result *= v_color.a;
#endif
#if TEXTURED
    result *= texture(image, v_uv);
#endif
#if FOGGY
    result.rgb = mix(result.rgb, ADDED == 1 ? vec3(0.0) : fog[0].rgb * result.a, clamp(v_fog, 0.0, 1.0));
#endif
#if DEPTH_ONLY
    if (result.a < FAINT)
        discard;
#elif ADDED
    result.a = 0.0;
#endif
}
