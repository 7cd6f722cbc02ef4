// ---- Parameters ---------------------------------------------------------------------------------
// A parameter is a static variable that --set NAME=VALUE may change before `setup`. Its name, type
// and default are the variable's own:
//
//     float, double, int   FB_PARAM(speed, "turns a second", .min = 0, .max = 10)
//     bool                 FB_PARAM(wire, "draw edges only")
//     FbColor, FbVec3      FB_PARAM(ink, "colour of the lines")             #ff8800   1,2,3
//     an enum              FB_PARAM(look, "style", .choices = FB_CHOICES("dots", "lines"))
//     const char *         FB_PARAM(image, "an image to wrap around it")    the path of a file
//
// A number that starts as NAN, or a file that starts as nullptr, stays so unless it is set.

typedef enum {
    FB_PARAM_FLOAT,
    FB_PARAM_DOUBLE,
    FB_PARAM_INT,
    FB_PARAM_BOOL,
    FB_PARAM_COLOR,
    FB_PARAM_VEC2,
    FB_PARAM_VEC3,
    FB_PARAM_VEC4,
    FB_PARAM_FILE,
} FbParamType;

typedef struct {
    const char *name;
    void *variable;
    FbParamType type;
    const char *help;
    double min, max; // a missing one means no limit, but a positive .max alone implies .min = 0
    const char *const *choices;
} FbParam;

#pragma GCC diagnostic ignored "-Woverride-init" // a .min or .max replaces the NAN below
// clang-format off
#define FB_PARAM(name_, ...) {                                                                     \
    .name = #name_, .variable = &(name_),                                                          \
    .type = _Generic((name_),                                                                      \
        float: FB_PARAM_FLOAT, double: FB_PARAM_DOUBLE, int: FB_PARAM_INT, unsigned: FB_PARAM_INT, \
        bool: FB_PARAM_BOOL, FbColor: FB_PARAM_COLOR, FbVec3: FB_PARAM_VEC3,                       \
        const char *: FB_PARAM_FILE),                                                              \
    .min = NAN, .max = NAN, .help = __VA_ARGS__ }
// clang-format on

#define FB_CHOICES(...) ((const char *const[]){ __VA_ARGS__, nullptr })

// Ends the render with a message, as printf formats it: for values that a range cannot rule out.
[[noreturn]] void fb_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
