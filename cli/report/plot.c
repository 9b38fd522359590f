#include "cli/report/plot.h"

#include "base/error.h"
#include "graphio/graphio.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Cairo counts font sizes in points and SVG in pixels, so these two come out alike. */
static const char *terminal_of(const char *path) {
  const char *extension = strrchr(path, '.');
  if (extension && strcasecmp(extension, ".svg") == 0) return "svg font 'sans-serif,12'";
  if (extension && strcasecmp(extension, ".png") == 0) return "pngcairo font 'sans-serif,9'";
  return NULL;
}

/* Returns false, with errno set, unless gnuplot ran the script to its end. Its own messages go to standard error. */
static bool run_gnuplot(int script, int picture) {
  /* The script is UTF-8, and gnuplot complains at its start in the C locale of a batch job. */
  if (setenv("LC_ALL", "C.UTF-8", 1) != 0) return false;
  posix_spawn_file_actions_t actions;
  pid_t child;
  int fault = posix_spawn_file_actions_init(&actions), status;
  if (!fault) {
    fault = posix_spawn_file_actions_adddup2(&actions, script, STDIN_FILENO);
    if (!fault) fault = posix_spawn_file_actions_adddup2(&actions, picture, STDOUT_FILENO);
    /* -d: the user's ~/.gnuplot must not restyle the plot. */
    if (!fault) fault = posix_spawnp(&child, "gnuplot", &actions, NULL, (char *[]){"gnuplot", "-d", NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
  }
  if (!fault && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) return false;
  errno = fault ? fault : status != 0 ? ECANCELED : 0;
  return errno == 0;
}

gcolor_status plot_check(const char *path, gcolor_error *error) {
  if (!terminal_of(path)) return FAIL(error, GCOLOR_BAD_OPTION, "--plot takes a .svg or .png file, not '%s'", path);
  const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  const gcolor_status status =
      nothing >= 0 && run_gnuplot(nothing, nothing)
          ? GCOLOR_OK
          : FAIL(error, GCOLOR_OUTPUT_FAILED,
                 "--plot needs gnuplot, which does not start: %s. Install it, or save --csv here and plot that with "
                 "--from on another machine",
                 strerror(errno));
  if (nothing >= 0) close(nothing);
  return status;
}

static bool print_picture(FILE *stream, const void *script) {
  return run_gnuplot(*(const int *)script, fileno(stream));
}

gcolor_status plot_write(const char *path, int width, int height, plot_printer print, const void *content,
                         gcolor_error *error) {
  FILE *script = tmpfile();
  if (!script) return FAIL(error, GCOLOR_OUTPUT_FAILED, "no temporary file for gnuplot: %s", strerror(errno));
  fprintf(script, "set encoding utf8\nset terminal %s size %d,%d noenhanced background 'white'\n", terminal_of(path),
          width, height);
  print(script, content);
  const int descriptor = fileno(script);
  const gcolor_status status =
      fflush(script) == 0 && !ferror(script) && lseek(descriptor, 0, SEEK_SET) == 0
          ? output_write(path, print_picture, &descriptor, error)
          : FAIL(error, GCOLOR_OUTPUT_FAILED, "cannot write gnuplot's script: %s", strerror(errno));
  fclose(script);
  return status;
}

/* gnuplot looks for macros and backquotes before it parses a line, so all but letters go as octal escapes. */
void plot_print_text(FILE *script, const char *text) {
  fputc('"', script);
  for (; *text; text++) {
    const unsigned char byte = (unsigned char)*text;
    if (isalpha(byte))
      fputc(byte, script);
    else
      fprintf(script, "\\%03o", byte < ' ' ? ' ' : byte);
    /* gnuplot would still read these two as the codes of characters; an invisible word joiner breaks them up. */
    if (strncmp(text, "&#x", 3) == 0 || strncmp(text, "\\U+", 3) == 0) fputs("\u2060", script);
  }
  fputc('"', script);
}

const char *plot_color(size_t series) {
  /* Okabe and Ito's palette, less its yellow. */
  static const char *const colors[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
  return colors[series % (sizeof colors / sizeof *colors)];
}
