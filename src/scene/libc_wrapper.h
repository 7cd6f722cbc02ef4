// Stand-ins for functions of the C library. With --wrap=NAME, the linker turns each of a scene's
// calls of NAME into one of __wrap_NAME, which the program exports.
#pragma once

// Declares the function that stands in for `name`, and starts its definition.
#define WRAPPER(Result, name, ...)                                                                 \
    Result wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                      \
    Result wrap_##name(__VA_ARGS__)

// Has `name` go where `other` goes.
#define SAME_WRAPPER(name, other)                                                                  \
    extern typeof(wrap_##other) wrap_##name __asm__("__wrap_" #name)                               \
        __attribute__((alias("__wrap_" #other)))
