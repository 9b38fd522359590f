/* Items and lower bounds as a JSON result has them. Each value is null when memory runs out. */
#ifndef GCOLOR_OUTPUT_CERTIFICATE_H
#define GCOLOR_OUTPUT_CERTIFICATE_H

#include "graphio/graphio.h"
#include "solver/bound/bound.h"

#include <jansson.h>

/* The items in `chosen` or, if that is null, the first `count`. */
json_t *items_to_json(const item_list *items, const int32_t *chosen, int32_t count);

/* JSON's null for a bound of no colors. docs/certificates.md has the keys. */
json_t *certificate_to_json(const item_list *items, const color_bound *bound);

#endif
