/* Reads the command line with getopt_long, and says what was probably meant when it cannot. */
#include "base/error.h"
#include "cli/command.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_LONG_CODE = 256, LONGEST_NAME = 32 };

static int smaller(int a, int b) { return a < b ? a : b; }

/* Levenshtein's distance. `name` is shorter than LONGEST_NAME. */
static int edits_between(const char *typed, int typed_length, const char *name) {
  const int length = (int)strnlen(name, LONGEST_NAME - 1);
  int row[LONGEST_NAME];
  for (int j = 0; j < LONGEST_NAME; j++) row[j] = j;
  for (int i = 0; i < typed_length; i++) {
    int diagonal = row[0]++;
    for (int j = 1; j <= length; j++) {
      const int replaced = diagonal + (typed[i] != name[j - 1]);
      diagonal = row[j];
      row[j] = smaller(replaced, 1 + smaller(row[j], row[j - 1]));
    }
  }
  return row[length];
}

static bool resembles(int edits, int typed_length) { return edits <= 2 && 2 * edits <= typed_length; }

static gcolor_status refuse_long_option(const option_list *list, const char *argument, gcolor_error *error) {
  const char *typed = argument + strspn(argument, "-");
  const int length = (int)strcspn(typed, "=");
  char completions[512] = "";
  const option_row *nearest = NULL;
  int fewest_edits = LONGEST_NAME;
  for (int i = 0; i < list->count; i++) {
    const char *name = list->rows[i]->name;
    const size_t used = strlen(completions);
    if (length && strncmp(name, typed, (size_t)length) == 0)
      (void)snprintf(completions + used, sizeof completions - used, "%s--%s", used ? " or " : "", name);
    const int edits = edits_between(typed, length, name);
    if (edits < fewest_edits) fewest_edits = edits, nearest = list->rows[i];
  }
  if (*completions) return FAIL(error, GCOLOR_BAD_OPTION, "--%.*s could mean %s", length, typed, completions);
  for (const option_row *row = option_table; row->name; row++)
    if (edits_between(typed, length, row->name) == 0)
      return FAIL(error, GCOLOR_BAD_OPTION, "unknown option --%s for this command; solve takes it", row->name);
  if (!nearest || !resembles(fewest_edits, length))
    return FAIL(error, GCOLOR_BAD_OPTION, "unknown option --%.*s", length, typed);
  if (nearest->kind == OPTION_FLAG)
    return FAIL(error, GCOLOR_BAD_OPTION, "unknown option --%.*s; did you mean --%s?", length, typed, nearest->name);
  return FAIL(error, GCOLOR_BAD_OPTION, "unknown option --%.*s; did you mean --%s, which takes %s?", length, typed,
              nearest->name, option_accepts(nearest).text);
}

static int index_of_code(const option_list *list, int code) {
  if (code >= FIRST_LONG_CODE) return code - FIRST_LONG_CODE;
  for (int i = 0; code && i < list->count; i++)
    if (list->rows[i]->letter == code) return i;
  return -1;
}

/* After getopt_long has returned ':' or '?'. */
static gcolor_status refuse_option(const option_list *list, const char *argument, gcolor_error *error) {
  if (optopt == 0) return refuse_long_option(list, argument, error);
  const int index = index_of_code(list, optopt);
  if (index < 0 && (optopt < ' ' || optopt > '~'))
    return FAIL(error, GCOLOR_BAD_OPTION, "an option holds a character that is not ASCII; type its dashes again");
  if (index < 0) return FAIL(error, GCOLOR_BAD_OPTION, "unknown option -%c; long options start with --", optopt);
  const option_row *row = list->rows[index];
  if (row->kind == OPTION_FLAG) return FAIL(error, GCOLOR_BAD_OPTION, "--%s takes no value", row->name);
  return FAIL(error, GCOLOR_BAD_OPTION, "--%s needs %s", row->name, option_accepts(row).text);
}

/* The last value of a number wins, but a file that was named must not be passed over in silence. */
static gcolor_status admit_text(const option_row *row, bool given_before, invocation *call, gcolor_error *error) {
  if (strncmp(optarg, "--", 2) == 0)
    return FAIL(error, GCOLOR_BAD_OPTION, "--%s needs %s before %s", row->name, option_accepts(row).text, optarg);
  if (given_before && !row->repeats) return FAIL(error, GCOLOR_BAD_OPTION, "--%s can be given only once", row->name);
  if (row->repeats) call->repeated[call->repeated_count++] = optarg;
  return GCOLOR_OK;
}

/* getopt_long takes -output=x for -o with the value "utput=x". */
static bool lacks_a_dash(const option_list *list, const char *argument) {
  if (argument[0] != '-' || optarg != argument + 2) return false;
  const size_t length = strcspn(argument + 1, "=");
  for (int i = 0; i < list->count; i++)
    if (strlen(list->rows[i]->name) == length && strncmp(list->rows[i]->name, argument + 1, length) == 0) return true;
  return false;
}

static gcolor_status parse_options(int argc, char **argv, invocation *call, gcolor_error *error) {
  const option_list list = options_of(call->command);
  struct option long_options[MOST_OPTIONS + 1] = {{0}};
  char letters[2 * MOST_OPTIONS + 2] = ":";
  char *letter = letters + 1;
  for (int i = 0; i < list.count; i++) {
    const option_row *row = list.rows[i];
    const bool has_value = row->kind != OPTION_FLAG;
    long_options[i] =
        (struct option){row->name, has_value ? required_argument : no_argument, NULL, FIRST_LONG_CODE + i};
    if (row->letter) *letter++ = row->letter;
    if (row->letter && has_value) *letter++ = ':';
  }
  for (int code; (code = getopt_long(argc, argv, letters, long_options, NULL)) != -1;) {
    const int index = index_of_code(&list, code);
    if (index < 0) return refuse_option(&list, argv[optind - 1], error);
    if (lacks_a_dash(&list, argv[optind - 1]))
      return FAIL(error, GCOLOR_BAD_OPTION, "long options start with two dashes: -%s", argv[optind - 1]);
    const option_row *row = list.rows[index];
    if (row->kind == OPTION_TEXT) TRY(admit_text(row, call->given[index], call, error));
    call->given[index] = true;
    TRY(option_parse(row, row->kind == OPTION_FLAG ? NULL : optarg, option_values(call, &list, index), error));
  }
  call->operands = argv + optind;
  call->operand_count = argc - optind;
  return GCOLOR_OK;
}

/* A first operand that is no file may be a command, mistyped or out of place. */
static gcolor_status refuse_stray_command(const char *word, gcolor_error *error) {
  if (access(word, F_OK) == 0) return GCOLOR_OK;
  const int length = (int)strnlen(word, LONGEST_NAME);
  for (const command *const *entry = commands; *entry; entry++) {
    const char *name = (*entry)->name;
    const int edits = edits_between(word, length, name);
    if (edits == 0) return FAIL(error, GCOLOR_BAD_OPTION, "a command comes before its options: gcolor %s ...", name);
    if (resembles(edits, length) && !strchr(word, '.'))
      return FAIL(error, GCOLOR_BAD_OPTION, "'%s' is neither a file nor a command; did you mean %s?", word, name);
  }
  return GCOLOR_OK;
}

/* Word processors and chat programs turn -- into an en or em dash. */
static bool starts_with_typeset_dash(const char *word) {
  return strncmp(word, "\u2013", 3) == 0 || strncmp(word, "\u2014", 3) == 0;
}

static gcolor_status check_operands(const invocation *call, gcolor_error *error) {
  const command *called = call->command;
  if (call->operand_count < called->least_operands)
    return FAIL(error, GCOLOR_BAD_OPTION, "%s needs %s", called->name, called->operands);
  if (call->operand_count <= called->most_operands) return GCOLOR_OK;
  for (int i = 0; i < call->operand_count; i++)
    if (starts_with_typeset_dash(call->operands[i]))
      return FAIL(error, GCOLOR_BAD_OPTION, "'%s' starts with a typeset dash; type -- in its place", call->operands[i]);
  return FAIL(error, GCOLOR_BAD_OPTION, "%s takes %s, so '%s' is one argument too many%s", called->name,
              called->most_operands ? called->operands : "only options", call->operands[called->most_operands],
              called == commands[0] ? "; --output names a file to write" : "");
}

gcolor_status parse_arguments(int argc, char **argv, invocation *call, gcolor_error *error) {
  *call = (invocation){.options = options_default()};
  if (argc > 1 && strcmp(argv[1], "help") == 0) call->wants_help = true, argc--, argv++;
  const command *named = argc > 1 ? command_named(argv[1]) : NULL;
  if (named) argc--, argv++;
  call->command = named ? named : commands[0];
  call->operands = argv + argc;
  call->settings = calloc(1, call->command->settings_size + 1);
  call->repeated = calloc((size_t)argc + 1, sizeof *call->repeated);
  if (!call->settings || !call->repeated) return OUT_OF_MEMORY(error, "reading the options");
  if (call->command->options) option_presets(call->command->options, call->settings);
  TRY(parse_options(argc, argv, call, error));
  if (call->wants_help || call->wants_version) return GCOLOR_OK;
  if (!named && call->operand_count) TRY(refuse_stray_command(call->operands[0], error));
  TRY(check_operands(call, error));
  call->options.device_is_given = option_was_given(call, "device");
  return options_check(&call->options, error);
}

void invocation_destroy(invocation *call) {
  free(call->settings);
  free(call->repeated);
}
