#include "graphio/read/igraph_session.h"

#include "gcolor_igraph.h"

#include <locale.h>
#include <pthread.h>
#include <stdio_ext.h>
#include <stdlib.h>

static pthread_mutex_t igraph_lock = PTHREAD_MUTEX_INITIALIZER;
static gcolor_error complaint; /* under the lock: the first reason that igraph gave in this session */
static bool ran_out_of_memory; /* likewise; a parser may go on to report that as a parse error */

static void note_error(const char *reason, const char *file, int line, igraph_error_t code) {
  (void)file, (void)line;
  ran_out_of_memory |= code == IGRAPH_ENOMEM;
  if (!complaint.message[0]) describe_failure(&complaint, "%s", reason);
  IGRAPH_FINALLY_FREE();
}

typedef struct {
  igraph_error_handler_t *on_error;
  igraph_warning_handler_t *on_warning;
  igraph_interruption_handler_t *on_interruption;
  igraph_attribute_table_t *attributes;
} callers_settings;

static callers_settings enter_session(void) {
  pthread_mutex_lock(&igraph_lock);
  complaint.message[0] = '\0';
  ran_out_of_memory = false;
  IGRAPH_FINALLY_ENTER(); /* a failure must not free what the caller has on the cleanup stack */
  return (callers_settings){igraph_set_error_handler(note_error),
                            igraph_set_warning_handler(igraph_warning_handler_ignore),
                            igraph_set_interruption_handler(NULL), igraph_set_attribute_table(NULL)};
}

static void leave_session(callers_settings settings) {
  IGRAPH_FINALLY_EXIT();
  igraph_set_error_handler(settings.on_error);
  igraph_set_warning_handler(settings.on_warning);
  igraph_set_interruption_handler(settings.on_interruption);
  igraph_set_attribute_table(settings.attributes);
  pthread_mutex_unlock(&igraph_lock);
}

bool call_igraph(bool (*work)(void *context), void *context) {
  const callers_settings settings = enter_session();
  const bool is_done = work(context);
  leave_session(settings);
  return is_done;
}

static gcolor_status collect_edges(reader *r, const igraph_t *graph) {
  const igraph_integer_t count = igraph_ecount(graph);
  for (igraph_integer_t edge = 0; edge < count; edge++)
    TRY(reader_add_edge(r, (int32_t)IGRAPH_FROM(graph, edge), (int32_t)IGRAPH_TO(graph, edge)));
  return GCOLOR_OK;
}

static gcolor_status parse_and_collect(reader *r, igraph_parser parse, FILE *stream) {
  igraph_t graph;
  const igraph_error_t code = parse(&graph, stream);
  if (code == IGRAPH_SUCCESS) {
    const gcolor_status status = collect_edges(r, &graph);
    igraph_destroy(&graph);
    return status;
  }
  if (ran_out_of_memory) return OUT_OF_MEMORY(r->in.error, "reading");
  return REFUSE_AT(&r->in, 0, "%s", complaint.message[0] ? complaint.message : igraph_strerror(code));
}

gcolor_status parse_with_igraph(reader *r, igraph_parser parse, span text) {
  FILE *stream = fmemopen((void *)text.start, text.length, "r");
  if (!stream) return OUT_OF_MEMORY(r->in.error, "reading");
  __fsetlocking(stream, FSETLOCKING_BYCALLER);
  gcolor_status status = GCOLOR_OK;
  /* igraph reads numbers with strtod, which follows the locale. */
  const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (plain) {
    const locale_t callers_locale = uselocale(plain);
    const callers_settings settings = enter_session();
    status = parse_and_collect(r, parse, stream);
    leave_session(settings);
    uselocale(callers_locale);
    freelocale(plain);
  } else {
    status = OUT_OF_MEMORY(r->in.error, "reading");
  }
  (void)fclose(stream);
  return status;
}

/* Counting and listing edges touches none of igraph's shared state, so this needs no session. */
gcolor_status gcolor_graph_from_igraph(const igraph_t *igraph, gcolor_graph **graph, gcolor_error *error) {
  if (graph) *graph = NULL;
  if (!igraph || !graph) return FAIL(error, GCOLOR_BAD_INPUT, "gcolor_graph_from_igraph was given a null pointer");
  if (igraph_vcount(igraph) > MOST_VERTICES || igraph_ecount(igraph) > MOST_EDGES)
    return FAIL(error, GCOLOR_BAD_INPUT, "the graph is over the limit of %d vertices or %d edges", MOST_VERTICES,
                MOST_EDGES);
  const gcolor_options options = {0};
  reader r = {.in = {.file.name = "igraph", .error = error}, .options = &options};
  gcolor_status status = collect_edges(&r, igraph);
  if (status == GCOLOR_OK)
    status =
        gcolor_graph_from_edges((int32_t)igraph_vcount(igraph), (int64_t)r.ends.count / 2, r.ends.data, graph, error);
  free(r.ends.data);
  return status;
}
