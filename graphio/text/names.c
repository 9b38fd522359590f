#include "graphio/text/names.h"

#include "base/graph.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* A name of up to eight bytes is its own key, so that finding it costs one cache miss. A free slot has length 0. */
struct name_slot {
  uint64_t key;
  uint32_t length : 31;
  uint32_t has_own_form : 1; /* the name is spelled in another way, and its form follows that in the text */
  int32_t id;
};

static uint64_t scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 32)) * UINT64_C(0x9E3779B97F4A7C15);
  bits = (bits ^ (bits >> 29)) * UINT64_C(0xBF58476D1CE4E5B9);
  return bits ^ (bits >> 32);
}

static uint64_t key_of(span name) {
  uint64_t key = 0;
  for (size_t i = 0; i < name.length; i++) {
    if (i && i % sizeof key == 0) key = scramble(key);
    key ^= (uint64_t)(unsigned char)name.start[i] << (i % sizeof key * 8);
  }
  return key;
}

span names_get(const name_table *names, int32_t id) { return span_of(names->text.data + names->start.data[id]); }

static span form_in(const name_table *names, const struct name_slot *slot) {
  const char *spelling = names->text.data + names->start.data[slot->id];
  return (span){slot->has_own_form ? spelling + strlen(spelling) + 1 : spelling, slot->length};
}

/* The slot of the name that has this form, or the free one where it would go. */
static struct name_slot *slot_of(const name_table *names, span form) {
  const uint64_t key = key_of(form);
  for (size_t at = scramble(key);; at++) {
    struct name_slot *slot = &names->slots[at & (names->slot_count - 1)];
    if (!slot->length) return slot;
    if (slot->key == key && slot->length == form.length &&
        (form.length <= sizeof key || span_equals(form, form_in(names, slot))))
      return slot;
  }
}

static int32_t find_form(const name_table *names, span form) {
  if (!names->slot_count) return -1;
  const struct name_slot *slot = slot_of(names, form);
  return slot->length ? slot->id : -1;
}

static bool is_ascii(span text) {
  unsigned bits = 0;
  for (size_t i = 0; i < text.length; i++) bits |= (unsigned char)text.start[i];
  return bits < 0x80;
}

static utf8proc_int32_t with_plain_space(utf8proc_int32_t code, void *unused) {
  (void)unused;
  return utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ? ' ' : code;
}

/* The form in which a name is compared. The caller frees `room`, where the text may lie. */
typedef struct {
  span text;
  utf8proc_uint8_t *room;
  utf8proc_ssize_t outcome; /* negative for an error of utf8proc */
} name_form;

static name_form form_of(const name_table *names, span name) {
  name_form form = {.text = name};
  if (is_ascii(name)) return form;
  form.outcome = utf8proc_map_custom((const utf8proc_uint8_t *)name.start, (utf8proc_ssize_t)name.length, &form.room,
                                     UTF8PROC_STABLE | UTF8PROC_COMPOSE, with_plain_space, NULL);
  if (form.outcome >= 0 && !names->is_exact)
    form.text = span_trimmed((span){(const char *)form.room, (size_t)form.outcome});
  return form;
}

int32_t names_find(const name_table *names, span name) {
  int32_t id = find_form(names, name);
  if (id >= 0 || names->is_exact || is_ascii(name)) return id;
  const name_form form = form_of(names, name);
  id = find_form(names, form.text);
  free(form.room);
  return id;
}

static bool double_slots(name_table *names) {
  const size_t count = names->slot_count ? 2 * names->slot_count : 64;
  struct name_slot *slots = calloc(count, sizeof *slots);
  if (!slots) return false;
  for (size_t i = 0; i < names->slot_count; i++) {
    if (!names->slots[i].length) continue;
    size_t at = scramble(names->slots[i].key);
    while (slots[at & (count - 1)].length) at++;
    slots[at & (count - 1)] = names->slots[i];
  }
  free(names->slots);
  names->slots = slots;
  names->slot_count = count;
  return true;
}

/* JSON needs UTF-8, and XML has no way to write most control characters. */
static gcolor_status check_name(span name, const name_form *form, const input *in) {
  if (form->outcome == UTF8PROC_ERROR_INVALIDUTF8)
    return REFUSE(in, "a name is not valid UTF-8; give the file's encoding, such as --encoding cp1252 for Excel's "
                      "plain CSV on Windows, or save it as UTF-8");
  if (form->outcome < 0) return OUT_OF_MEMORY(in->error, "reading");
  if (!form->text.length) return REFUSE(in, "a name is empty");
  /* Reading drops a mark from the start of a line, so the name would not come back from a file. */
  if (form->room && span_holds(name, "\n" BYTE_ORDER_MARK)) return REFUSE(in, "a name holds a byte-order mark");
  for (size_t i = 0; i < name.length; i++) {
    const unsigned char c = (unsigned char)name.start[i];
    if (c < ' ' && c != '\t' && c != '\n') return REFUSE(in, "a name holds the control character 0x%02X", c);
  }
  return GCOLOR_OK;
}

gcolor_status names_append(name_table *names, span name, gcolor_error *error) {
  if (!RESERVE(names->start, 1)) return OUT_OF_MEMORY(error, "reading");
  names->start.data[names->start.count] = (int64_t)names->text.count;
  TRY(append_bytes(&names->text, name.start, name.length, error));
  names->text.count++;
  names->start.count++;
  return GCOLOR_OK;
}

static gcolor_status add_by_form(name_table *names, span name, const name_form *form, const input *in, int32_t *id) {
  TRY(check_name(name, form, in));
  const bool has_own_form = !span_equals(name, form->text);
  if (has_own_form && (*id = find_form(names, form->text)) >= 0) return GCOLOR_OK;
  if (names_count(names) == MOST_VERTICES) return REFUSE(in, "over the limit of %d vertices", MOST_VERTICES);
  if (2 * names->start.count >= names->slot_count && !double_slots(names)) return OUT_OF_MEMORY(in->error, "reading");
  *id = names_count(names);
  TRY(names_append(names, name, in->error));
  if (has_own_form) {
    TRY(append_bytes(&names->text, form->text.start, form->text.length, in->error));
    names->text.count++;
  }
  *slot_of(names, form->text) =
      (struct name_slot){key_of(form->text), form->text.length & INT32_MAX, has_own_form, *id};
  return GCOLOR_OK;
}

gcolor_status names_add(name_table *names, span name, const input *in, int32_t *id) {
  *id = find_form(names, name);
  if (*id >= 0) return GCOLOR_OK;
  const name_form form = form_of(names, name);
  const gcolor_status status = add_by_form(names, name, &form, in, id);
  free(form.room);
  return status;
}

void names_clear(name_table *names) {
  free(names->text.data);
  free(names->start.data);
  free(names->slots);
  *names = (name_table){0};
}

int64_t name_as_number(span name) {
  enum { DIGITS_THAT_A_DOUBLE_HOLDS = 15 };
  return name.length > DIGITS_THAT_A_DOUBLE_HOLDS || (name.length > 1 && name.start[0] == '0') ? -1 : count_of(name);
}
