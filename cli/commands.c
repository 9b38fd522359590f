/* The table of commands. */
#include "cli/command.h"

#include <string.h>

extern const command solve_command;
extern const command verify_command;
extern const command study_command;
extern const command bench_command;
extern const command generate_command;
extern const command devices_command;

const command *const commands[] = {
    &solve_command,    //
    &verify_command,   //
    &study_command,    //
    &bench_command,    //
    &generate_command, //
    &devices_command,  //
    NULL,
};

const command *command_named(const char *name) {
  for (const command *const *entry = commands; *entry; entry++)
    if (strcmp((*entry)->name, name) == 0) return *entry;
  return NULL;
}
