/* The sentence of a failure. Cython cannot define a function that takes values of any number and type.
 *
 *   refuse(error, "steps must be from 0 to {,}, not {}", 1000, steps)
 *
 * `{}` shows an integer, a double or a string. `{,}` groups an integer's thousands, and `{c}` shows a code point.
 * A host passes a number that is too large for its parameter as the largest that fits, so `{}` adds "or more" to that
 * one. `{d}` adds nothing, and is for bounds. */
#ifndef NORIPAN_SENTENCES_H
#define NORIPAN_SENTENCES_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "noripan.h"

typedef struct {
  char kind; /* 'i', 'u', 'd' or 's' */
  union {
    int64_t integer;
    double real;
    const char *text;
  };
} Part;

static inline Part integer_part(int64_t value) { return (Part){'i', {.integer = value}}; }
static inline Part unsigned_part(uint64_t value) { return (Part){'u', {.integer = (int64_t)value}}; }
static inline Part real_part(double value) { return (Part){'d', {.real = value}}; }
static inline Part text_part(const char *value) { return (Part){'s', {.text = value}}; }

#define PART(value)                                                                                                \
  _Generic((value), char *: text_part, const char *: text_part, double: real_part, float: real_part,               \
           uint64_t: unsigned_part, default: integer_part)(value)
/* An array of just the values that are given, since there are hundreds of them in the code. A null part ends it. */
#define PARTS_1(a) PART(a)
#define PARTS_2(a, ...) PART(a), PARTS_1(__VA_ARGS__)
#define PARTS_3(a, ...) PART(a), PARTS_2(__VA_ARGS__)
#define PARTS_4(a, ...) PART(a), PARTS_3(__VA_ARGS__)
#define PARTS_5(a, ...) PART(a), PARTS_4(__VA_ARGS__)
#define PARTS_6(a, ...) PART(a), PARTS_5(__VA_ARGS__)
#define PARTS_7(a, ...) PART(a), PARTS_6(__VA_ARGS__)
#define PARTS_8(a, ...) PART(a), PARTS_7(__VA_ARGS__)
#define NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define PARTS_FOR(...) NINTH(__VA_ARGS__, PARTS_8, PARTS_7, PARTS_6, PARTS_5, PARTS_4, PARTS_3, PARTS_2, PARTS_1, 0)
#define PARTS(...) ((const Part[]){PARTS_FOR(__VA_ARGS__)(__VA_ARGS__), {0}})

/* Each takes a format and up to seven values. `fail` and `refuse` start a sentence, and return a status. */
#define fail(error, status, ...) failing(error, status, PARTS(__VA_ARGS__))
#define refuse(error, ...) fail(error, NORIPAN_BAD_ARGUMENT, __VA_ARGS__)
#define say_more(error, ...) write_sentence(error, 1, PARTS(__VA_ARGS__))

enum { PART_LENGTH = 48 };

static inline void show_letter(char *shown, uint32_t letter) {
  if (letter < ' ' || letter > 0x10FFFF || (letter >= 0xD800 && letter < 0xE000)) letter = 0xFFFD;
  int tail = (letter >= 0x80) + (letter >= 0x800) + (letter >= 0x10000);
  *shown++ = (char)((tail ? 0xFF80 >> tail : 0) | letter >> 6 * tail);
  while (tail--) *shown++ = (char)(0x80 | (letter >> 6 * tail & 0x3F));
  *shown = 0;
}

static inline void show_integer(char *shown, Part part, int grouped) {
  char digits[24];
  int length = snprintf(digits, sizeof digits, part.kind == 'u' ? "%llu" : "%lld", (long long)part.integer);
  for (int i = 0; i < length; i++) {
    if (grouped && i && digits[i - 1] != '-' && (length - i) % 3 == 0) *shown++ = ',';
    *shown++ = digits[i];
  }
  *shown = 0;
}

/* Respells a number from `%g` as the C locale has it. A host may have set a locale with another decimal point, even
 * one of several bytes, and Windows' msvcrt gives every exponent three digits. */
static inline void respell_real(char *shown) {
  char *out = shown;
  for (const char *at = shown; *at; at++) {
    if (strchr("0123456789+-e", *at)) *out++ = *at;
    else if (out[-1] != '.') *out++ = '.';
    if (*at == 'e' && strlen(at) == 5 && at[2] == '0') *out++ = at[1], at += 2;
  }
  *out = 0;
}

static inline const char *cut_to_fit(Part part) {
  if (part.kind != 'i') return "";
  if (part.integer == INT32_MAX || part.integer == INT64_MAX) return " or more";
  return part.integer == INT32_MIN || part.integer == INT64_MIN ? " or less" : "";
}

__attribute__((cold, noinline)) static void write_sentence(noripan_error *error, int more, const Part *parts) {
  if (!error) return;
  size_t length = more ? strlen(error->message) : 0;
  for (const char *format = parts++->text; *format; format++) {
    char shown[PART_LENGTH] = {*format};
    const char *text = shown;
    if (*format == '{') {
      Part part = *parts;
      parts += part.kind != 0;
      char style = *++format;
      format += style != '}';
      if (part.kind == 's') {
        text = part.text;
      } else if (part.kind == 'd' && !__builtin_isfinite(part.real)) {
        text = part.real > 0 ? "inf" : part.real < 0 ? "-inf" : "nan";
      } else if (part.kind == 'd') {
        snprintf(shown, sizeof shown, "%.15g", part.real);
        respell_real(shown);
      } else if (style == 'c') {
        show_letter(shown, (uint32_t)part.integer);
      } else {
        show_integer(shown, part, style == ',');
        if (style == '}') strcat(shown, cut_to_fit(part));
      }
    }
    while (*text && length < NORIPAN_MAX_MESSAGE - 1) error->message[length++] = *text++;
  }
  error->message[length] = 0;
}

/* The compiler sees the status, and so knows that what follows a success is not run. */
static inline int32_t failing(noripan_error *error, int32_t status, const Part *parts) {
  write_sentence(error, 0, parts);
  return status;
}

#endif
