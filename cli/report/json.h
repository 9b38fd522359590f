/* The JSON of a command's options. */
#ifndef GCOLOR_CLI_REPORT_JSON_H
#define GCOLOR_CLI_REPORT_JSON_H

#include "cli/command.h"
#include "output/json.h"

/* The value of each option that the command takes, under its name. Null when memory runs out. */
json_t *options_to_json(invocation *call);

#endif
