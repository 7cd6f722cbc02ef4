// Hot loops are written once, plainly, and compiled for each generation of vector instructions.
// Multiply-adds are never fused, so every version gives the same bits.
#pragma once

#ifdef __x86_64__
#define VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define VECTORIZED
#endif

// For what a VECTORIZED function calls: only inlined code gets its instruction set.
#define INLINE static inline __attribute__((always_inline))

// Before a loop none of whose turns reads what another writes.
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif
