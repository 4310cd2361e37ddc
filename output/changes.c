#include "output/changes.h"

#include "base/map.h"
#include "base/unicode.h"
#include "output/prose.h"

enum {
    MOST_LIST_BYTES = 100, // of one list in a line; the items after that are counted
    MOST_TEXT_BYTES = 200, // of one string
    CONTEXT_BYTES = 20,    // of two long strings, before they part
};

// Text

static bool is_inside_character(Str text, size_t offset)
{
    return offset < text.length && (text.start[offset] & 0xC0) == 0x80;
}

// From about `start` on.
static void append_text(Buffer *out, Str text, size_t start)
{
    while (start > 0 && is_inside_character(text, start)) start--;
    size_t end = text.length - start > MOST_TEXT_BYTES ? start + MOST_TEXT_BYTES : text.length;
    while (is_inside_character(text, end)) end++;
    if (start > 0) buffer_append(out, STR("..."));
    unicode_append_printable(out, (Str){text.start + start, end - start});
    if (end < text.length) buffer_append(out, STR("..."));
}

// What two lists or texts have in common at their ends, which need not be shown.
typedef struct {
    size_t start, end;
} Common;

static void append_datum(Buffer *out, const Datum *datum, Common common);

static void append_list(Buffer *out, const Datum *list, Common common)
{
    const size_t start = out->count;
    const size_t end = list->count - common.end;
    size_t next = common.start;
    buffer_push(out, '[');
    if (common.start > 0) buffer_format(out, "(%zu same)", common.start);
    for (; next < end && out->count - start < MOST_LIST_BYTES; next++) {
        if (next > 0) buffer_append(out, STR(", "));
        append_datum(out, &list->items[next], (Common){0});
    }
    if (next < end) buffer_format(out, ", (%zu more)", end - next);
    if (common.end > 0) buffer_format(out, "%s(%zu same)", end > 0 ? ", " : "", common.end);
    buffer_push(out, ']');
}

static void append_datum(Buffer *out, const Datum *datum, Common common)
{
    if (datum->kind == DATUM_LIST) {
        append_list(out, datum, common);
    } else if (datum->kind == DATUM_NO_LIMIT) {
        buffer_append(out, STR("no limit"));
    } else {
        buffer_repeat(out, '"', datum->kind == DATUM_STRING);
        append_text(out, datum->text, common.start);
        buffer_repeat(out, '"', datum->kind == DATUM_STRING);
    }
}

static Common common_part(const Datum *a, const Datum *b)
{
    Common common = {0};
    // Hidden values look equal, although they are not.
    if (a->kind != b->kind || datum_equal(a, b)) return common;
    if (a->text.length > MOST_TEXT_BYTES || b->text.length > MOST_TEXT_BYTES) {
        while (common.start < a->text.length && common.start < b->text.length &&
               a->text.start[common.start] == b->text.start[common.start])
            common.start++;
        return (Common){.start = common.start > CONTEXT_BYTES ? common.start - CONTEXT_BYTES : 0};
    }
    // A short list, such as a position, reads better whole.
    enum { SHORT_LIST = 3 };
    const size_t count = a->count < b->count ? a->count : b->count;
    const bool is_flat = count == 0 || a->items[0].kind != DATUM_LIST;
    if (is_flat && a->count <= SHORT_LIST && b->count <= SHORT_LIST) return common;
    while (common.start < count && datum_equal(&a->items[common.start], &b->items[common.start]))
        common.start++;
    while (common.start + common.end < count &&
           datum_equal(&a->items[a->count - 1 - common.end], &b->items[b->count - 1 - common.end]))
        common.end++;
    return common;
}

// Lists of names

static bool is_list_of_strings(const Datum *datum)
{
    bool holds_strings = datum->kind == DATUM_LIST;
    for (size_t i = 0; holds_strings && i < datum->count; i++)
        holds_strings = datum->items[i].kind == DATUM_STRING;
    return holds_strings;
}

typedef struct {
    Datum shared, own;
} Split;

// The items of `list` that `other` has too, and the rest.
static Split split_list(Arena *arena, const Datum *list, const Datum *other)
{
    Datum *shared = ARENA_ARRAY(arena, Datum, list->count);
    Datum *own = ARENA_ARRAY(arena, Datum, list->count);
    Split split = {.shared = {.kind = DATUM_LIST, .items = shared},
                   .own = {.kind = DATUM_LIST, .items = own}};
    Map names = {.memory = arena->memory};
    for (size_t i = 0; i < other->count; i++) map_put(&names, other->items[i].text, &names);
    for (size_t i = 0; shared && own && i < list->count; i++) {
        if (map_get(&names, list->items[i].text)) {
            shared[split.shared.count++] = list->items[i];
        } else {
            own[split.own.count++] = list->items[i];
        }
    }
    map_free(&names);
    return split;
}

// False, with nothing appended, unless some names stay and the others only come or go.
static bool append_names_changed(Buffer *out, Arena *arena, const Change *change)
{
    if (!is_list_of_strings(&change->old) || !is_list_of_strings(&change->new)) return false;
    const Split old = split_list(arena, &change->old, &change->new);
    const Split new = split_list(arena, &change->new, &change->old);
    const bool is_one_way = old.own.count == 0 || new.own.count == 0;
    if (old.shared.count == 0 || !datum_equal(&old.shared, &new.shared) ||
        (!is_one_way && change->old.count == change->new.count))
        return false;
    if (old.own.count > 0) {
        buffer_append(out, STR("loses "));
        append_list(out, &old.own, (Common){0});
    }
    if (new.own.count > 0) {
        buffer_append(out, is_one_way ? STR("gains ") : STR(", gains "));
        append_list(out, &new.own, (Common){0});
    }
    return true;
}

// Lines

static void append_change(Buffer *out, Arena *arena, const Change *change, size_t heirs)
{
    const bool has_old = change->old.kind != DATUM_ABSENT;
    const bool has_new = change->new.kind != DATUM_ABSENT;
    const Common common = common_part(&change->old, &change->new);
    buffer_repeat(out, ' ', *change->holder ? 2 : 0);
    buffer_append(out, has_old && has_new ? STR("~ ") : (has_new ? STR("+ ") : STR("- ")));
    unicode_append_printable(out, change->name);
    if (change->name.length > 0) buffer_append(out, STR(": "));
    if (!append_names_changed(out, arena, change)) {
        if (has_old) append_datum(out, &change->old, common);
        if (has_old && has_new) buffer_append(out, STR(" -> "));
        if (has_new) append_datum(out, &change->new, common);
    }
    if (heirs > 0) buffer_format(out, " (inherited by %zu)", heirs);
    buffer_push(out, '\n');
}

// From the path of each cause to a count of the changes that follow from it.
static Map count_heirs(const Changes *changes)
{
    Map counts = {.memory = changes->arena->memory};
    for (size_t i = 0; i < changes->list.count; i++) {
        const char *cause = changes->list.items[i].cause;
        if (!cause) continue;
        size_t *count = map_get(&counts, str_from(cause));
        if (!count) count = ARENA_NEW(changes->arena, size_t);
        if (count && map_put(&counts, str_from(cause), count)) ++*count;
    }
    return counts;
}

static const char *path_of(const Changes *changes, const Change *change)
{
    return change_path(changes->arena, change->holder, change->name);
}

void changes_append(Buffer *out, const Changes *changes)
{
    Map heirs = count_heirs(changes);
    const char *holder = NULL;
    size_t shown = 0;
    for (size_t i = 0; i < changes->list.count; i++) {
        const Change *change = &changes->list.items[i];
        if (change->cause) continue;
        if (!holder || strcmp(holder, change->holder) != 0) {
            if (holder) buffer_push(out, '\n');
            holder = change->holder;
            if (*holder) prose_line(out, "%s", holder);
        }
        const size_t *count = map_get(&heirs, str_from(path_of(changes, change)));
        append_change(out, changes->arena, change, count ? *count : 0);
        shown++;
    }
    map_free(&heirs);

    if (shown == 0) {
        buffer_append(out, STR("Nothing changes in effect.\n"));
    } else if (shown == changes->list.count) {
        buffer_format(out, "\n%zu change%s.\n", shown, plural(shown));
    } else {
        buffer_format(out,
                      "\n%zu change%s, and %zu more by inheritance, which --format json lists.\n",
                      shown, plural(shown), changes->list.count - shown);
    }
    for (size_t i = 0; i < changes->notes.count; i++)
        prose_line(out, "%s", changes->notes.items[i]);
}

// JSON

static cJSON *describe_datum(const Datum *datum)
{
    switch (datum->kind) {
    case DATUM_ABSENT: return cJSON_CreateNull();
    case DATUM_NO_LIMIT: return cJSON_CreateNumber(NO_LIMIT);
    case DATUM_NUMBER: return cJSON_CreateRaw(datum->text.start);
    case DATUM_LIST: break;
    default: return json_text(datum->text);
    }
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < datum->count; i++) json_append(list, describe_datum(&datum->items[i]));
    return list;
}

cJSON *changes_describe(const Changes *changes)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *list = json_set_array(json, "changes");
    for (size_t i = 0; i < changes->list.count; i++) {
        const Change *change = &changes->list.items[i];
        cJSON *item = json_append_object(list);
        json_set(item, "path", json_text(str_from(path_of(changes, change))));
        json_set(item, "old", describe_datum(&change->old));
        json_set(item, "new", describe_datum(&change->new));
        if (change->cause) json_set(item, "inherited_from", json_text(str_from(change->cause)));
    }
    cJSON *notes = json_set_array(json, "notes");
    for (size_t i = 0; i < changes->notes.count; i++)
        json_append(notes, json_text(str_from(changes->notes.items[i])));
    return json;
}
