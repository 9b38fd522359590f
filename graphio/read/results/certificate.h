/* What a JSON result names items for: its clique, and the certificate of its lower bound. */
#ifndef GCOLOR_GRAPHIO_READ_RESULTS_CERTIFICATE_H
#define GCOLOR_GRAPHIO_READ_RESULTS_CERTIFICATE_H

#include "graphio/items.h"

#include <jansson.h>

/* A string or a whole number as text, which may lie in `room`; "?" for anything else. */
span text_of_json(const json_t *value, number_text *room);

gcolor_status item_of_json(const item_finder *finder, const json_t *value, int32_t *item);

/* `in` is the finder's. A malformed certificate is no failure, since the coloring is of use without it. */
gcolor_status take_evidence(input *in, const item_finder *finder, const json_t *result, stored_coloring *coloring);

#endif
