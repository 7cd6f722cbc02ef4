// Comes after a user's fragment shader. FB_RUN calls it, and FB_COLOR is where it leaves its colour.

#undef main

void main()
{
    FB_RUN;
    fb_check_loops();
    fb_result = FB_COLOR;
#if FB_ROLE == FB_IMAGE
    fb_result = fb_saturate(fb_result);
    fb_result = fb_keeps_alpha ? vec4(fb_result.rgb * fb_result.a, fb_result.a)
                               : vec4(fb_result.rgb, 1.0);
#endif
}
