// One triangle that covers the tile, for a user's fragment shader.

uniform vec4 fb_tile;  // its lower left corner and its size, in the frame's pixels
uniform vec2 fb_frame; // the frame's size

out vec2 v_texcoord; // glslViewer's

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    v_texcoord = (fb_tile.xy + corner * fb_tile.zw) / fb_frame;
}
