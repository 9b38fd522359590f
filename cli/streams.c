#include "cli/streams.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool is_standard_stream(const char *path) { return path && strcmp(path, "-") == 0; }

void reserve_standard_streams(void) {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0) return;
}

static gcolor_status refuse_output(int cause, gcolor_error *error) {
  return FAIL(error, GCOLOR_OUTPUT_FAILED, "cannot write to standard output: %s", strerror(cause));
}

gcolor_status standard_output_check(gcolor_error *error) {
  struct pollfd output = {.fd = STDOUT_FILENO};
  if (poll(&output, 1, 0) > 0 && (output.revents & POLLERR)) return refuse_output(EPIPE, error);
  return write(STDOUT_FILENO, "", 0) < 0 ? refuse_output(errno, error) : GCOLOR_OK;
}

gcolor_status standard_output_flush(gcolor_error *error) {
  return fflush(stdout) != 0 || ferror(stdout) ? refuse_output(errno, error) : GCOLOR_OK;
}
