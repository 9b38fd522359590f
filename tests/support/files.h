/* Files for tests of reading and writing. They lie in a folder that is removed when the program ends. */
#ifndef GCOLOR_TESTS_FILES_H
#define GCOLOR_TESTS_FILES_H

#include "base/graph.h"
#include "base/options.h"

/* Makes the folder, once, and moves into it. Returns the folder that the program started in. */
const char *test_enter_scratch_folder(void);

/* These write a file in the folder and return `name`. */
const char *test_file(const char *name, const char *text);
const char *test_binary_file(const char *name, const void *bytes, size_t size);

/* The start of a file, valid until the next call. */
const char *test_file_text(const char *name);

/* The graph of a file that holds `text`. The test fails if it is refused. */
gcolor_graph *test_read_graph(const char *name, const char *text, gcolor_options options);

/* "NAME NAME ... / U-V U-V ...": the vertices, then the edges, in order. Valid until the next call. */
const char *test_describe_graph(const gcolor_graph *graph);

/* The test fails unless `text`, which may be null, holds `part`. */
void test_expect_part(const char *text, const char *part);

#endif
