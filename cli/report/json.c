#include "cli/report/json.h"

json_t *options_to_json(invocation *call) {
  const option_list list = options_of(call->command);
  json_t *object = json_object();
  int failed = 0;
  for (int i = 0; i < list.count; i++)
    if (list.owners[i] != OWNER_PARSER)
      failed |=
          json_object_set_new(object, list.rows[i]->name, option_to_json(list.rows[i], option_values(call, &list, i)));
  return filled_or_null(object, failed);
}
