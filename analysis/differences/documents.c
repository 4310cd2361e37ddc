// Compares JSON by its values. Members are matched by key, and the objects of an array by what
// names them, so neither order counts.
#include "analysis/differences/comparers.h"

// The first of these that an object has tells it from its neighbours.
static const char *const naming_keys[] = {"ClassName", "SlotName", "Include", "Name",
                                          "AreaName",  "ID",       "Zone"};

static bool is_a(const JsonValue *json, JsonKind kind)
{
    return json && json_value_kind(json) == kind;
}

// Steam ids

static bool has_steam_id(Str text)
{
    enum { ID_DIGITS = 17 };
    for (size_t i = 0, digits = 0; i < text.length; i++) {
        digits = is_digit(text.start[i]) ? digits + 1 : 0;
        if (digits == ID_DIGITS && str_starts_with(str_skip(text, i + 1 - digits), STR("765")))
            return true;
    }
    return false;
}

static Str shown_name(Str name)
{
    return has_steam_id(name) ? STR("(hidden)") : name;
}

static Datum hide_ids(Arena *arena, Datum datum, bool is_private)
{
    if (datum.kind == DATUM_ABSENT) return datum;
    if (datum.kind != DATUM_LIST)
        return is_private || has_steam_id(datum.text) ? datum_summary(STR("(hidden)")) : datum;
    Datum *items = ARENA_ARRAY(arena, Datum, datum.count);
    for (size_t i = 0; items && i < datum.count; i++)
        items[i] = hide_ids(arena, datum.items[i], is_private);
    return (Datum){.kind = DATUM_LIST, .items = items, .count = items ? datum.count : 0};
}

// Values

// The game reads numbers as 32-bit floats or integers, and true as 1.
static Datum datum_of_number(const Changes *changes, const JsonValue *json)
{
    int64_t whole = 0;
    return number_parse_integer(json_value_text(json), &whole)
               ? datum_integer(changes, whole)
               : datum_float(changes, (float)schema_value(json).number);
}

Datum datum_of_json(const Changes *changes, const JsonValue *json)
{
    if (!json) return (Datum){.kind = DATUM_ABSENT};
    const size_t count = json_value_count(json);
    switch (json_value_kind(json)) {
    case JSON_BOOL:
    case JSON_NUMBER: return datum_of_number(changes, json);
    case JSON_STRING: return datum_string(json_value_text(json));
    case JSON_OBJECT:
        return datum_summary(
            changes_format(changes, "an object with %zu key%s", count, plural(count)));
    case JSON_ARRAY: break;
    default: return datum_summary(json_value_text(json));
    }
    Datum *items = ARENA_ARRAY(changes->arena, Datum, count);
    for (size_t i = 0; items && i < count; i++)
        items[i] = datum_of_json(changes, json_value_child(json, i));
    return (Datum){.kind = DATUM_LIST, .items = items, .count = items ? count : 0};
}

static void compare_values(Changes *changes, Change change)
{
    if (!changes_compare(changes, change)) return;
    Change *added = &changes->list.items[changes->list.count - 1];
    const bool is_private = str_is(change.name, "Admins");
    added->old = hide_ids(changes->arena, change.old, is_private);
    added->new = hide_ids(changes->arena, change.new, is_private);
}

// Containers

static bool holds_object(const JsonValue *json)
{
    for (size_t i = 0; is_a(json, JSON_ARRAY) && i < json_value_count(json); i++) {
        const JsonValue *item = json_value_child(json, i);
        if (is_a(item, JSON_OBJECT) || holds_object(item)) return true;
    }
    return false;
}

// Empty if nothing names it.
static Str name_of_item(const JsonValue *item)
{
    for (size_t key = 0; is_a(item, JSON_OBJECT) && key < COUNT_OF(naming_keys); key++) {
        for (size_t i = 0; i < json_value_count(item); i++) {
            const JsonValue *member = json_value_child(item, i);
            const bool is_scalar = is_a(member, JSON_STRING) || is_a(member, JSON_NUMBER);
            if (is_scalar && str_equal(json_value_key(member), str_from(naming_keys[key])) &&
                json_value_text(member).length > 0)
                return json_value_text(member);
        }
    }
    return STR("");
}

// The children of a container, each under a name of its own.
typedef struct {
    Str *names; // NULL at the start for a repeated key, which the game is taken to skip
    Map children;
} Named;

// Items without a name are "#0", "#1" and so on, and the second "A" is "A #1".
static Named name_children(const Changes *changes, const JsonValue *json)
{
    Arena *arena = changes->arena;
    Named named = {.names = ARENA_ARRAY(arena, Str, json_value_count(json)),
                   .children.memory = arena->memory};
    Map repeats = {.memory = arena->memory};
    for (size_t i = 0; named.names && i < json_value_count(json); i++) {
        const JsonValue *child = json_value_child(json, i);
        Str name = is_a(json, JSON_OBJECT) ? json_value_key(child) : name_of_item(child);
        if (is_a(json, JSON_OBJECT) && map_get(&named.children, name)) continue;
        size_t *seen = is_a(json, JSON_ARRAY) ? map_get(&repeats, name) : NULL;
        if (is_a(json, JSON_ARRAY) && !seen)
            map_put(&repeats, name, seen = ARENA_NEW(arena, size_t));
        if (seen && (++*seen > 1 || name.length == 0))
            name = changes_format(changes, "%.*s%s#%zu", (int)name.length, name.start,
                                  name.length > 0 ? " " : "", *seen - 1);
        named.names[i] = name;
        map_put(&named.children, name, (void *)child);
    }
    map_free(&repeats);
    return named;
}

static void compare_children(Changes *changes, const char *path, const JsonValue *old,
                             const JsonValue *new)
{
    Named before = name_children(changes, old);
    Named after = name_children(changes, new);
    for (size_t i = 0; !changes_have_ended(changes) && i < json_value_count(new); i++) {
        const Str name = after.names[i];
        if (name.start)
            compare_json(changes, path, name, map_get(&before.children, name),
                         json_value_child(new, i));
    }
    for (size_t i = 0; !changes_have_ended(changes) && i < json_value_count(old); i++) {
        const Str name = before.names[i];
        if (name.start && !map_get(&after.children, name))
            compare_json(changes, path, name, json_value_child(old, i), NULL);
    }
    map_free(&before.children);
    map_free(&after.children);
}

void compare_json(Changes *changes, const char *holder, Str name, const JsonValue *old,
                  const JsonValue *new)
{
    if (old && new &&str_equal(json_value_spelling(old), json_value_spelling(new))) return;
    const bool are_objects = is_a(old, JSON_OBJECT) && is_a(new, JSON_OBJECT);
    const bool are_arrays = is_a(old, JSON_ARRAY) && is_a(new, JSON_ARRAY);
    if (are_objects || (are_arrays && (holds_object(old) || holds_object(new)))) {
        compare_children(changes, change_path(changes->arena, holder, shown_name(name)), old, new);
    } else {
        compare_values(changes, (Change){.holder = holder,
                                         .name = shown_name(name),
                                         .old = datum_of_json(changes, old),
                                         .new = datum_of_json(changes, new)});
    }
}
