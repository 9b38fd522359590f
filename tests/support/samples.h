/* Small graph files, each with what reading it must give. */
#ifndef GCOLOR_TESTS_SAMPLES_H
#define GCOLOR_TESTS_SAMPLES_H

#include "tests/support/files.h"

typedef struct {
  const char *file, *text;
  const char *graph; /* as test_describe_graph gives it; null if the file is refused */
  const char *says;  /* part of the refusal or the warnings; null if there must be none */
  gcolor_options options;
} sample;

#define READS(name, content, ...) {.file = (name), .text = (content), .graph = __VA_ARGS__}
#define REFUSES(name, content, ...) {.file = (name), .text = (content), .says = __VA_ARGS__}
#define CHECK(samples) test_check_samples(samples, sizeof(samples) / sizeof *(samples))

#define PATH "1 2 3 / 1-2 2-3"
#define NAMED_PATH "a b c / a-b b-c"
#define COLUMNS .options = {.color_columns = true}

/* Reads the sample's text as it stands. */
void test_check_sample(const sample *s);

/* Reads each sample with each line end, with and without a byte-order mark. */
void test_check_samples(const sample *samples, size_t count);

#endif
