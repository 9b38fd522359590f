/* Files that are replaced whole or not at all. */
#include "base/error.h"
#include "graphio/graphio.h"
#include "graphio/text/source.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_DRAFT_NAMES = 1000 };

/* The functions that return bool leave the reason for a failure in errno. */

typedef struct {
  char path[PATH_MAX]; /* with no symbolic link at its end, unless that stands for an open descriptor */
  bool exists, is_replaceable;
  struct stat about;
} target;

static bool fail_with(int reason) {
  errno = reason;
  return false;
}

/* Writes the path of `name` in the folder of `path`. */
static bool path_beside(const char *path, const char *name, char *result) {
  const char *slash = strrchr(path, '/');
  const int kept = slash && name[0] != '/' ? (int)(slash + 1 - path) : 0;
  return snprintf(result, PATH_MAX, "%.*s%s", kept, path, name) < PATH_MAX || fail_with(ENAMETOOLONG);
}

static bool is_descriptor_link(const char *path) {
  char folder[PATH_MAX];
  struct statfs about;
  return path_beside(path, ".", folder) && !statfs(folder, &about) && about.f_type == PROC_SUPER_MAGIC;
}

/* realpath will not do: the last link may lead to a file that is yet to be made. */
static bool find_target(const char *path, target *file) {
  if (!path_beside("", path, file->path)) return false;
  file->exists = !stat(path, &file->about);
  if (!file->exists && errno != ENOENT) return false;
  if (file->exists && S_ISDIR(file->about.st_mode)) return fail_with(EISDIR);
  if (file->exists && access(path, W_OK)) return false;
  file->is_replaceable = !file->exists || S_ISREG(file->about.st_mode);
  for (int links = 0; file->is_replaceable; links++) {
    char link[PATH_MAX] = {0}, next[PATH_MAX];
    if (readlink(file->path, link, sizeof link - 1) < 0) break;
    if (links == MOST_LINKS) return fail_with(ELOOP);
    if (!path_beside(file->path, link, next)) return false;
    file->is_replaceable = !is_descriptor_link(file->path);
    if (file->is_replaceable) memcpy(file->path, next, strlen(next) + 1);
  }
  return true;
}

/* Returns 0, or the reason for the failure. */
static int print_and_flush(FILE *stream, output_printer print, const void *content) {
  errno = 0;
  if (!print(stream, content) || ferror(stream)) return errno ? errno : EIO;
  return fflush(stream) ? errno : 0;
}

/* Closes the descriptor. */
static bool print_to(int descriptor, bool is_synced, output_printer print, const void *content) {
  if (descriptor < 0) return false;
  FILE *stream = fdopen(descriptor, "w");
  int reason = stream ? print_and_flush(stream, print, content) : errno;
  if (!reason && is_synced && fsync(descriptor) && errno != EINVAL) reason = errno;
  if ((stream ? fclose(stream) : close(descriptor)) && !reason) reason = errno;
  return !reason || fail_with(reason);
}

/* Unlike mkstemp, this leaves the mode of a new file to the umask. */
static int open_draft(const target *file, char *draft) {
  for (int attempt = 0; attempt < MOST_DRAFT_NAMES; attempt++) {
    char name[64];
    (void)snprintf(name, sizeof name, ".gcolor-%ld-%d.tmp", (long)getpid(), attempt);
    if (!path_beside(file->path, name, draft)) break;
    const int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    /* Some file systems keep no modes, which is no reason to lose a result. */
    if (descriptor >= 0 && file->exists) (void)fchmod(descriptor, file->about.st_mode & 0777);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
  return -1;
}

static bool write_draft(const target *file, bool is_kept, output_printer print, const void *content) {
  char draft[PATH_MAX];
  const int descriptor = open_draft(file, draft);
  if (descriptor < 0) return false;
  const bool is_done = print_to(descriptor, is_kept, print, content) && (!is_kept || !rename(draft, file->path));
  const int reason = errno;
  if (!is_done || !is_kept) unlink(draft);
  return is_done || fail_with(reason);
}

static gcolor_status refuse_path(const char *path, gcolor_error *error) {
  return FAIL(error, GCOLOR_OUTPUT_FAILED, "cannot write %s: %m", path);
}

gcolor_status output_write(const char *path, output_printer print, const void *content, gcolor_error *error) {
  target file;
  if (!find_target(path, &file)) return refuse_path(path, error);
  const bool is_written = file.is_replaceable
                              ? write_draft(&file, true, print, content)
                              : print_to(open(path, O_WRONLY | O_APPEND | O_CLOEXEC), false, print, content);
  return is_written ? GCOLOR_OK : refuse_path(path, error);
}

static bool is_same_file(const target *file, const char *input_path) {
  struct stat about;
  if (!input_path || !file->exists || !S_ISREG(file->about.st_mode)) return false;
  if (strcmp(input_path, "-") != 0 ? stat(input_path, &about) : fstat(STDIN_FILENO, &about)) return false;
  return about.st_dev == file->about.st_dev && about.st_ino == file->about.st_ino;
}

/* An empty file would fit on a full disk. */
static bool print_trial(FILE *stream, const void *content) {
  (void)content;
  return fprintf(stream, "%4096s", "") > 0;
}

gcolor_status output_check(const char *path, const char *const *inputs, int input_count, bool *replaceable,
                           gcolor_error *error) {
  target file;
  if (!find_target(path, &file)) return refuse_path(path, error);
  for (int i = 0; i < input_count; i++)
    if (is_same_file(&file, inputs[i]))
      return FAIL(error, GCOLOR_BAD_OPTION, "%s is an input of this run, and would be overwritten", path);
  if (source_is_compressed(path))
    return FAIL(error, GCOLOR_BAD_OPTION, "%s: output is not compressed; drop the ending, or use a pipe", path);
  *replaceable = file.is_replaceable;
  return !file.is_replaceable || write_draft(&file, false, print_trial, NULL) ? GCOLOR_OK : refuse_path(path, error);
}
