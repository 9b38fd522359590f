#include "solver/verify/clauses.h"

#include "base/arrays.h"
#include "base/error.h"
#include "solver/verify/witnesses.h"

struct clause_check {
  const problem *posed;
  const int32_t *items; /* by place */
  int32_t places, colors, clique_size;
  bool *is_open; /* by variable, less one: the colors of the leading clique leave that color to that place */
  /* The last set of places whose clause gave them all one color, since such clauses come in runs. */
  int32_t *members, member_count;
  bool are_a_clique;
  bool *is_open_to_member; /* by color */
  int32_t choices;         /* how many of those there are */
};

static int32_t place_of(const clause_check *check, int32_t literal) { return (abs(literal) - 1) / check->colors; }
static int32_t color_of(const clause_check *check, int32_t literal) { return (abs(literal) - 1) % check->colors; }

static bool places_conflict(const clause_check *check, int32_t a, int32_t b) {
  return a != b && items_conflict(check->posed, check->items[a], check->items[b]);
}

gcolor_status clause_check_create(const problem *posed, const color_bound *bound, clause_check **check,
                                  gcolor_error *error) {
  const int32_t places = bound->witness.size, colors = bound->colors - 1, clique_size = bound->detail.cells[0];
  *check = NULL;
  if ((int64_t)places * colors > MOST_FORMULA_VARIABLES)
    return FAIL(error, GCOLOR_BAD_INPUT, "the certificate's formula has over %d variables", MOST_FORMULA_VARIABLES);
  clause_check *made = malloc(sizeof *made);
  if (made)
    *made = (clause_check){.posed = posed,
                           .items = bound->witness.members,
                           .places = places,
                           .colors = colors,
                           .clique_size = clique_size,
                           .is_open = new_array((int64_t)places * colors, sizeof(bool)),
                           .members = new_ints(colors),
                           .is_open_to_member = new_array(colors, sizeof(bool))};
  if (!made || !made->is_open || !made->members || !made->is_open_to_member) {
    clause_check_destroy(made);
    return OUT_OF_MEMORY(error, "checking the formula");
  }
  for (int32_t place = 0; place < places; place++)
    for (int32_t color = 0; color < colors; color++)
      made->is_open[place * colors + color] =
          place < clique_size ? color == place : color >= clique_size || !places_conflict(made, place, color);
  *check = made;
  return GCOLOR_OK;
}

void clause_check_destroy(clause_check *check) {
  if (!check) return;
  free(check->is_open);
  free(check->members);
  free(check->is_open_to_member);
  free(check);
}

static bool rules_out_closed_color(const clause_check *check, const int32_t *literals, int32_t count) {
  return count == 1 && literals[0] < 0 && !check->is_open[-literals[0] - 1];
}

static bool parts_an_edge(const clause_check *check, const int32_t *literals, int32_t count) {
  return count == 2 && literals[0] < 0 && literals[1] < 0 &&
         color_of(check, literals[0]) == color_of(check, literals[1]) &&
         places_conflict(check, place_of(check, literals[0]), place_of(check, literals[1]));
}

static bool gives_place_a_color(const clause_check *check, const int32_t *literals, int32_t count) {
  for (int32_t color = 0; color < count; color++)
    if (literals[color] != place_of(check, literals[0]) * check->colors + color + 1) return false;
  return count == check->colors;
}

/* The colors beyond the clique's are named in the order in which they first appear. */
static bool orders_spare_colors(const clause_check *check, const int32_t *literals, int32_t count) {
  const int32_t first = check->clique_size, color = color_of(check, literals[0]);
  if (literals[0] > 0 || color <= first || count - 1 != place_of(check, literals[0]) - first) return false;
  for (int32_t i = 1; i < count; i++)
    if (literals[i] != (first + i - 1) * check->colors + color) return false;
  return true;
}

static void study_members(clause_check *check) {
  check->are_a_clique = true;
  for (int32_t i = 0; i < check->member_count && check->are_a_clique; i++)
    for (int32_t j = 0; j < i; j++) check->are_a_clique &= places_conflict(check, check->members[i], check->members[j]);
  check->choices = 0;
  for (int32_t color = 0; color < check->colors; color++) {
    bool is_open = false;
    for (int32_t i = 0; i < check->member_count && !is_open; i++)
      is_open = check->is_open[check->members[i] * check->colors + color];
    check->choices += check->is_open_to_member[color] = is_open;
  }
}

/* Without this color, the clique would have fewer to choose from than it has members. */
static bool fills_a_clique(clause_check *check, const int32_t *literals, int32_t count) {
  const int32_t color = color_of(check, literals[0]);
  bool is_known = count == check->member_count;
  if (count > check->colors) return false;
  for (int32_t i = 0; i < count; i++)
    if (literals[i] < 0 || color_of(check, literals[i]) != color) return false;
  for (int32_t i = 0; i < count; i++) {
    is_known &= check->members[i] == place_of(check, literals[i]);
    check->members[i] = place_of(check, literals[i]);
  }
  check->member_count = count;
  if (!is_known) study_members(check);
  return check->are_a_clique && check->choices - check->is_open_to_member[color] < count;
}

bool clause_is_sound(clause_check *check, const int32_t *literals, size_t count) {
  if (count == 0 || count > MOST_FORMULA_VARIABLES) return false;
  const int32_t size = (int32_t)count;
  for (int32_t i = 0; i < size; i++)
    if (abs(literals[i]) > check->places * check->colors) return false;
  return parts_an_edge(check, literals, size) || rules_out_closed_color(check, literals, size) ||
         gives_place_a_color(check, literals, size) || orders_spare_colors(check, literals, size) ||
         fills_a_clique(check, literals, size);
}
