/* The first coloring of large sparse graphs, beside igraph's reader and its greedy coloring. Each measurement runs in a
   process of its own, for its processor time and peak memory, and the fastest of three counts. The graph's file lies in
   $TMPDIR. Usage: large_graphs [VERTICES], with ten edges a vertex. */

#include "base/options.h"
#include "graphio/generate/generate.h"

#include <igraph.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 3, EDGES_PER_VERTEX = 10 };

typedef struct {
  double seconds, megabytes;
  int32_t colors;
} milestone;

typedef struct {
  graph_recipe recipe;
  char path[4096];

  bool colored;
  milestone igraph, first, end;
  int32_t lower_bound;
} trial;

static void require(bool holds, const char *what) {
  if (holds) return;
  (void)fprintf(stderr, "large_graphs: %s\n", what);
  exit(EXIT_FAILURE);
}

static void reach(milestone *point, int32_t colors) {
  struct rusage usage = {0};
  struct timespec used = {0};
  require(getrusage(RUSAGE_SELF, &usage) == 0 && clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used) == 0,
          "no usage figures");
  const double seconds = (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
  if (point->seconds == 0 || seconds < point->seconds)
    *point = (milestone){seconds, (double)usage.ru_maxrss / 1024, colors};
}

static void write_graph(trial *run) {
  gcolor_graph *graph = NULL;
  gcolor_error error;
  require(graph_generate(&run->recipe, &graph, &error) == GCOLOR_OK, error.message);
  FILE *file = fopen(run->path, "w");
  require(file != NULL, "cannot write the graph");
  graph_print_dimacs(file, graph, NULL);
  require(!ferror(file) && fclose(file) == 0, "cannot write the graph");
  gcolor_graph_destroy(graph);
}

/* The time is the reader's alone. igraph's default handler aborts on a failure. */
static void run_igraph(trial *run) {
  igraph_t graph;
  igraph_vector_int_t colors;
  FILE *file = fopen(run->path, "r");
  require(file != NULL, "cannot read the graph");
  igraph_read_graph_dimacs_flow(&graph, file, NULL, NULL, NULL, NULL, NULL, IGRAPH_UNDIRECTED);
  (void)fclose(file);
  const int32_t known = run->igraph.colors;
  reach(&run->igraph, known);
  if (known) return;
  igraph_vector_int_init(&colors, 0);
  igraph_vertex_coloring_greedy(&graph, &colors, IGRAPH_COLORING_GREEDY_COLORED_NEIGHBORS);
  run->igraph.colors = (int32_t)igraph_vector_int_max(&colors) + 1;
}

static int note_first_coloring(gcolor_event event, const gcolor_result *so_far, void *user) {
  trial *run = user;
  if (event == GCOLOR_EVENT_COLORING && !run->colored) reach(&run->first, gcolor_result_colors(so_far));
  run->colored |= event == GCOLOR_EVENT_COLORING;
  return 0;
}

static void run_gcolor(trial *run) {
  gcolor_graph *graph = NULL;
  gcolor_result *result = NULL;
  gcolor_error error;
  gcolor_options options = options_default();
  options.backend = BACKEND_CPU;

  run->colored = false;
  require(gcolor_graph_read(run->path, NULL, &graph, &error) == GCOLOR_OK, error.message);
  require(gcolor_solve(graph, &options, note_first_coloring, run, &result, &error) == GCOLOR_OK, error.message);
  reach(&run->end, gcolor_result_colors(result));
  run->lower_bound = gcolor_result_lower_bound(result);
  gcolor_result_destroy(result);
  gcolor_graph_destroy(graph);
}

static void in_child(void (*step)(trial *), trial *run) {

  const pid_t child = fork();
  if (child == 0) {
    step(run);
    _exit(EXIT_SUCCESS);
  }
  int status = -1;
  const bool done = child > 0 && waitpid(child, &status, 0) == child && status == 0;
  if (!done) (void)unlink(run->path);
  require(done, "a measurement failed");
}

static trial measure(graph_family family, int64_t vertices, trial *run) {
  *run = (trial){.recipe = {.family = family, .vertices = vertices, .edges = EDGES_PER_VERTEX * vertices, .seed = 1}};
  const char *folder = getenv("TMPDIR");
  (void)snprintf(run->path, sizeof run->path, "%s/gcolor-XXXXXX.col", folder ? folder : "/tmp");
  const int descriptor = mkstemps(run->path, 4);
  require(descriptor >= 0 && close(descriptor) == 0, "cannot make a temporary file");
  in_child(write_graph, run);
  for (int round = 0; round < ROUNDS; round++) {
    in_child(run_igraph, run);
    in_child(run_gcolor, run);
  }
  (void)unlink(run->path);
  printf("%-10s %8ld | %6.2f %6d | %6.2f %6.2f %6.0f %6d | %6.2f %6.0f %6d %6d\n", graph_family_names[family],
         (long)vertices, run->igraph.seconds, run->igraph.colors, run->first.seconds,
         run->first.seconds / run->igraph.seconds, run->first.megabytes, run->first.colors, run->end.seconds,
         run->end.megabytes, run->end.colors, run->lower_bound);
  return *run;
}

int main(int count, char **words) {
  const int64_t vertices = count > 1 ? strtoll(words[1], NULL, 10) : 1000000;
  trial *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared != MAP_FAILED && setvbuf(stdout, NULL, _IOLBF, 0) == 0, "cannot start");
  printf("                    | igraph        | first coloring              | end of the run\n"
         "family     vertices | read s colors |      s  ratio    MiB colors |      s    MiB colors  bound\n");
  const graph_family families[] = {FAMILY_GNP, FAMILY_GEOMETRIC, FAMILY_ATTACHMENT};
  for (size_t i = 0; i < sizeof families / sizeof *families; i++) {
    const trial tenth = measure(families[i], vertices / 10, shared), whole = measure(families[i], vertices, shared);
    printf("  ten times the size: %.1f times the time and %.1f times the memory to the first coloring\n",
           whole.first.seconds / tenth.first.seconds, whole.first.megabytes / tenth.first.megabytes);
  }
  return EXIT_SUCCESS;
}
