// Vertices arrive in view space, with their normals on the side that faces the eye.
// src/gl/programs.c defines the switches.

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec2 uv;

uniform mat4 projection;

INTERPOLATION out vec4 v_color;
#if LIT_PIXELS
out vec3 v_position;
out vec3 v_normal;
#endif
#if TEXTURED
out vec2 v_uv;
#endif
#if FOGGY
uniform vec4 fog[2]; // its colour; where it starts and ends
out float v_fog;
#endif

void main()
{
    gl_Position = projection * vec4(position, 1.0);
    v_color = color;
#if LIT_VERTICES
    v_color.rgb = lit(color.rgb, position, normal);
#elif LIT_PIXELS
    v_position = position;
    v_normal = normal;
#endif
#if TEXTURED
    v_uv = uv;
#endif
#if FOGGY
    v_fog = (-position.z - fog[1].x) / (fog[1].y - fog[1].x);
#endif
}
