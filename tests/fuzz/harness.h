/* What the fuzzers share. A broken promise aborts. */
#ifndef GCOLOR_TESTS_FUZZ_HARNESS_H
#define GCOLOR_TESTS_FUZZ_HARNESS_H

#include "base/options.h"
#include "graphio/graphio.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void require(bool promise, const char *what, const gcolor_error *error);

/* The path of a file in memory that holds these bytes until the next call. */
const char *file_holding(const void *data, size_t size);

/* A refusal must be for bad input, and must name the file. */
void check_outcome(gcolor_status status, const char *path, const gcolor_error *error);

/* Reads the bytes in each format. A graph that comes of them must be simple, and its names must survive output.
   Returns what LLVMFuzzerTestOneInput should. */
int fuzz_formats(const uint8_t *data, size_t size, const int64_t *formats, size_t count);

#endif
