// Comes after a user's fragment shader. FB_RUN calls it, and FB_COLOR is where it leaves its colour.

#undef main

#ifdef FB_ROLE_SURFACE
vec4 fb_surface(inout FbFragment fb_fragment)
{
    fb_begin(fb_fragment);
    FB_RUN;
    fb_check_loops();
    return fb_finish(FB_COLOR, fb_keeps_alpha);
}
#else
void main()
{
    FB_RUN;
    fb_check_loops();
#ifdef FB_ROLE_IMAGE
    fb_result = fb_finish(FB_COLOR, fb_keeps_alpha);
#else
    fb_result = FB_COLOR;
#endif
}
#endif
