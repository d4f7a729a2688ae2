/* What the kernels ask of a compiler. It is said here and not by flags, so that any build gives the same bytes. */
#ifndef __has_attribute
#error "Noripan needs the vector types of GCC or Clang. With Visual Studio, use clang-cl."
#endif
#ifdef __FAST_MATH__
#error "Noripan's results would change under -ffast-math. Compile its files without it."
#endif
#if __FLT_EVAL_METHOD__ == 2
#error "Noripan's results would change with x87 arithmetic. Compile its files with -msse2 -mfpmath=sse."
#endif

#define _CRT_SECURE_NO_WARNINGS 1
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#endif
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A fused multiply-add rounds differently. And kernels read one block of memory as several types, which Clang has no
 * pragma to allow. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
typedef __attribute__((may_alias)) int16_t any_int16;
typedef __attribute__((may_alias)) int32_t any_int32;
typedef __attribute__((may_alias)) int64_t any_int64;
typedef __attribute__((may_alias)) uint16_t any_uint16;
typedef __attribute__((may_alias)) uint32_t any_uint32;
typedef __attribute__((may_alias)) uint64_t any_uint64;
#define int16_t any_int16
#define int32_t any_int32
#define int64_t any_int64
#define uint16_t any_uint16
#define uint32_t any_uint32
#define uint64_t any_uint64
#else
#pragma GCC optimize("fp-contract=off", "no-strict-aliasing")
#endif

#pragma GCC diagnostic ignored "-Wpsabi"           /* no vector passes between files */
#pragma GCC diagnostic ignored "-Wunused-function" /* each file holds whole headers of primitives */

#ifdef _WIN32
#define PRIVATE
#else
#define PRIVATE __attribute__((visibility("hidden")))
#endif
#define CYTHON_UNUSED __attribute__((unused))
#ifdef __wasm__
#define SELDOM __attribute__((minsize))
#else
#define SELDOM
#endif

#ifndef NORIPAN_AVX2
#define NORIPAN_LEVEL "baseline"
#define AT_LEVEL(function) function##_baseline
#define BEGIN_KERNELS
#define END_KERNELS
#else
#define NORIPAN_LEVEL "avx2"
#define AT_LEVEL(function) function##_avx2
#ifdef __clang__
#include <immintrin.h>
#define BEGIN_KERNELS \
  _Pragma("clang attribute push(__attribute__((target(\"avx2,bmi,bmi2,lzcnt,popcnt\"))), apply_to = function)")
#define END_KERNELS _Pragma("clang attribute pop")
#else
#pragma GCC target("avx2,bmi,bmi2,lzcnt,popcnt")
#define BEGIN_KERNELS
#define END_KERNELS
#ifdef _WIN32
/* GCC cannot align the Windows stack to 32 bytes, yet spills 256-bit vectors to it with aligned moves. */
#define UNALIGN(aligned, unaligned) __asm__(".macro " aligned " all:vararg\n" unaligned " \\all\n.endm")
UNALIGN("vmovdqa", "vmovdqu");
UNALIGN("vmovaps", "vmovups");
UNALIGN("vmovapd", "vmovupd");
#endif
#endif
#endif
