/* Calls the C library with random arguments, failing allocations and damaged files.
 *
 *   fuzz FIRST COUNT [TARGET]
 *
 * runs cases FIRST onward of each target, and prints how often each function succeeded and failed. */
#define _POSIX_C_SOURCE 200809L
#include "fuzz.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_BUFFERS = 4096, MAX_FUNCTIONS = 512, SECONDS_FOR_A_CASE = 120, BUDGET = 300000 };

static uint64_t stream;
static char case_name[96];
static void *buffers[MAX_BUFFERS];
static int buffer_count, allocations_left, allocations_held;
static struct {
  const char *name;
  long successes, failures;
} tallies[MAX_FUNCTIONS];

static uint64_t mixed(uint64_t word) {
  word += 0x9e3779b97f4a7c15;
  word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
  word = (word ^ word >> 27) * 0x94d049bb133111eb;
  return word ^ word >> 31;
}

uint64_t draw(void) { return mixed(stream += 0x9e3779b97f4a7c15); }

int32_t between(int32_t low, int32_t high) { return high < low ? low : low + (int32_t)(draw() % (high - low + 1u)); }
int one_in(int32_t cases) { return draw() % cases == 0; }

int32_t number(int32_t low, int32_t high) {
  const int32_t wrong[] = {low - 1, -1, -2, INT32_MIN, INT32_MAX, INT32_MAX - 1, 1 << 30, 65537};
  return one_in(30) ? wrong[between(0, 7)] : between(low, high);
}

double share(void) {
  const double odd[] = {0, 1, -0.001, 1.001, NAN, INFINITY, -INFINITY, 1e-300};
  return one_in(10) ? odd[between(0, 7)] : between(0, 1000) / 1000.0;
}

int64_t cells(int64_t count, int32_t height, int32_t width) {
  int sound = count > 0 && height > 0 && width > 0 && height <= NORIPAN_MAX_SIDE && width <= NORIPAN_MAX_SIDE;
  return sound ? count * height * width : 0;
}

void *buffer(int64_t size, int alignment, int bound) {
  require(buffer_count < MAX_BUFFERS, "the case has room for its buffers");
  int offset = one_in(2) * alignment;
  uint8_t *start = (uint8_t *)(buffers[buffer_count++] = malloc(size + offset)) + offset;
  if (bound == 1 || size > 1 << 16) return memset(start, bound == 1 ? 0 : bound - 1, size);
  for (int64_t i = 0; i < size; i++) start[i] = draw() % bound;
  return start;
}

void damage(void *bytes, int64_t size) {
  for (int hits = between(1, 4); hits && size; hits--) {
    uint8_t *at = (uint8_t *)bytes + draw() % (one_in(2) && size > 128 ? 128 : size);
    *at = one_in(2) ? *at ^ 1u << between(0, 7) : one_in(2) ? draw() % 4 : draw();
  }
}

static void *allocate(void *user, uint64_t size) {
  (void)user;
  if (allocations_left-- <= 0) return NULL;
  allocations_held++;
  return memset(malloc(size), 0xA5, size < 1 << 20 ? size : 1 << 20);
}

static void release(void *user, void *memory) {
  (void)user;
  allocations_held--;
  free(memory);
}

noripan_context *context(void) {
  static noripan_context made;
  allocations_left = one_in(4) ? between(0, 8) : INT32_MAX;
  made = (noripan_context){one_in(30), 0, one_in(8) ? between(1, 2000) : BUDGET, allocate, release, NULL};
  return &made;
}

static void name_the_case(void) {
  if (write(STDERR_FILENO, case_name, strlen(case_name)) < 0) _exit(1);
}

static void on_signal(int number) {
  name_the_case();
  _exit(128 + number);
}

/* The sanitizers call these by name. They end in abort, so that the case gets named. */
const char *__asan_default_options(void) { return "abort_on_error=1:detect_leaks=0"; }
const char *__ubsan_default_options(void) { return "abort_on_error=1:print_stacktrace=1"; }

void require(int holds, const char *claim) {
  if (holds) return;
  fprintf(stderr, "expected that %s\n", claim);
  abort();
}

int64_t called(const char *name, int64_t status) {
  int i = 0;
  while (tallies[i].name && strcmp(tallies[i].name, name)) i++;
  tallies[i].name = name;
  ++*(status >= 0 ? &tallies[i].successes : &tallies[i].failures);
  require(allocations_held == 0, "a call releases all that it takes");
  require(status >= 0 || strcmp(noripan_status_message(status), noripan_status_message(INT32_MIN)),
          "a status is known");
  return status;
}

static noripan_error error;
static int error_given;

noripan_error *fresh_error(void) {
  error_given = !one_in(10);
  return error_given ? memset(&error, 'x', sizeof error) : NULL;
}

int64_t explained(const char *name, int64_t status) {
  if (error_given) {
    require(memchr(error.message, 0, sizeof error.message) != NULL, "a message ends");
    require((error.message[0] != 0) == (status < 0), "there is a message just when a call fails");
    int refused = status == NORIPAN_BAD_ARGUMENT || status == NORIPAN_PAST_LIMIT || status == NORIPAN_NO_ROOM;
    require(!refused || strcmp(error.message, noripan_status_message(status)), "a refusal has a sentence of its own");
  }
  return called(name, status);
}

int32_t options_size(int32_t size) { return one_in(20) ? 8 * between(0, size / 8 + 1) : size; }

void reseal(void *bytes, int64_t size) {
  uint64_t total = 0;
  for (int64_t at = 0; at <= size - 8; at += 8) {
    uint64_t word = 0;
    memcpy(&word, (uint8_t *)bytes + at, size - 8 - at < 8 ? size - 8 - at : 8);
    total = mixed(total ^ word);
  }
  if (size >= 8) memcpy((uint8_t *)bytes + size - 8, &total, 8);
}

static const Target *const GAMES[] = {GRID_TARGETS,   MAPS_TARGETS,      FLOOD_TARGETS,
                                      MATCH3_TARGETS, CROSSWORD_TARGETS, YUT_TARGETS,
                                      PACK_TARGETS,   MAPS_LEVEL_TARGETS};

static void run_cases(const Target *target, int stream_number, long first, long stop) {
  for (long index = first; index < stop; index++) {
    snprintf(case_name, sizeof case_name, "to repeat: fuzz %ld 1 %s\n", index, target->name);
    stream = (uint64_t)index << 8 | stream_number;
    alarm(SECONDS_FOR_A_CASE);
    target->run();
    while (buffer_count) free(buffers[--buffer_count]);
  }
}

int main(int count, char **arguments) {
  if (count < 3) return fputs("usage: fuzz FIRST COUNT [TARGET]\n", stderr), 2;
  long first = atol(arguments[1]), stop = first + atol(arguments[2]);
  signal(SIGABRT, on_signal);
  signal(SIGALRM, on_signal);
#ifndef __SANITIZE_ADDRESS__
  signal(SIGSEGV, on_signal);
  signal(SIGFPE, on_signal);
#endif
  for (size_t game = 0; game < sizeof GAMES / sizeof *GAMES; game++) {
    for (int i = 0; GAMES[game][i].name; i++)
      if (count == 3 || !strcmp(arguments[3], GAMES[game][i].name))
        run_cases(GAMES[game] + i, game << 5 | i, first, stop);
  }
  for (int i = 0; tallies[i].name; i++)
    printf("%s %ld %ld\n", tallies[i].name, tallies[i].successes, tallies[i].failures);
  return 0;
}
