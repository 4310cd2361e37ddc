// Compares JSON by its values. Members are matched by key, and the objects of an array by what
// names them, so neither order counts.
#include "analysis/differences/comparers.h"

#include "project/dayz/privacy.h"

// The first of these that an object has tells it from its neighbours.
static const char *const naming_keys[] = {"ClassName", "SlotName", "Include", "Name",
                                          "AreaName",  "ID",       "Zone"};

static bool is_a(const JsonValue *json, JsonKind kind)
{
    return json && json_value_kind(json) == kind;
}

// Players' ids and names

#define HIDDEN STR("(hidden)")

// The text of one version, and the same with its players masked.
typedef struct {
    Str text, masked;
} MaskedText;

typedef struct {
    Changes *changes;
    MaskedText old, new;
} DocumentPair;

static MaskedText masked_text_of(Arena *arena, const Unit *unit)
{
    return (MaskedText){.text = unit->source->text,
                        .masked = without_players(arena, unit->source->text)};
}

// `spelling` is a part of the text. Without memory for the mask, all is private.
static bool is_private(const MaskedText *side, Str spelling)
{
    return side->masked.length != side->text.length ||
           memcmp(side->masked.start + (spelling.start - side->text.start), spelling.start,
                  spelling.length) != 0;
}

// `datum` is that of `json`.
static Datum without_private(Arena *arena, const MaskedText *side, const JsonValue *json,
                             Datum datum)
{
    if (!json || is_a(json, JSON_OBJECT)) return datum;
    if (datum.kind != DATUM_LIST)
        return is_private(side, json_value_spelling(json)) || has_player_id(datum.text)
                   ? datum_summary(HIDDEN)
                   : datum;
    Datum *items = ARENA_ARRAY(arena, Datum, datum.count);
    for (size_t i = 0; items && i < datum.count; i++)
        items[i] = without_private(arena, side, json_value_child(json, i), datum.items[i]);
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

static void compare_values(const DocumentPair *c, const char *holder, Str name,
                           const JsonValue *old, const JsonValue *new)
{
    Changes *changes = c->changes;
    const Change change = {.holder = holder,
                           .name = name,
                           .old = datum_of_json(changes, old),
                           .new = datum_of_json(changes, new)};
    if (!changes_compare(changes, change)) return;
    Change *added = &changes->list.items[changes->list.count - 1];
    added->old = without_private(changes->arena, &c->old, old, change.old);
    added->new = without_private(changes->arena, &c->new, new, change.new);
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

// NULL if nothing names it.
static const JsonValue *naming_member(const JsonValue *item)
{
    for (size_t key = 0; is_a(item, JSON_OBJECT) && key < COUNT_OF(naming_keys); key++) {
        for (size_t i = 0; i < json_value_count(item); i++) {
            const JsonValue *member = json_value_child(item, i);
            const bool is_scalar = is_a(member, JSON_STRING) || is_a(member, JSON_NUMBER);
            if (is_scalar && str_equal(json_value_key(member), str_from(naming_keys[key])) &&
                json_value_text(member).length > 0)
                return member;
        }
    }
    return NULL;
}

static Str name_of_item(const JsonValue *item)
{
    const JsonValue *member = naming_member(item);
    return member ? json_value_text(member) : STR("");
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

// `name` is the one that name_children gives the child.
static Str shown_name(const MaskedText *side, const JsonValue *parent, const JsonValue *child,
                      Str name)
{
    const JsonValue *naming = is_a(parent, JSON_ARRAY) ? naming_member(child) : NULL;
    const Str spelling = naming ? json_value_spelling(naming) : json_value_key_spelling(child);
    return has_player_id(name) || (spelling.length > 0 && is_private(side, spelling)) ? HIDDEN
                                                                                      : name;
}

static void compare_json(const DocumentPair *c, const char *holder, Str name, const JsonValue *old,
                         const JsonValue *new);

static void compare_children(const DocumentPair *c, const char *path, const JsonValue *old,
                             const JsonValue *new)
{
    const Changes *changes = c->changes;
    Named before = name_children(changes, old);
    Named after = name_children(changes, new);
    for (size_t i = 0; !changes_have_ended(changes) && i < json_value_count(new); i++) {
        const Str name = after.names[i];
        const JsonValue *child = json_value_child(new, i);
        if (name.start)
            compare_json(c, path, shown_name(&c->new, new, child, name),
                         map_get(&before.children, name), child);
    }
    for (size_t i = 0; !changes_have_ended(changes) && i < json_value_count(old); i++) {
        const Str name = before.names[i];
        const JsonValue *child = json_value_child(old, i);
        if (name.start && !map_get(&after.children, name))
            compare_json(c, path, shown_name(&c->old, old, child, name), child, NULL);
    }
    map_free(&before.children);
    map_free(&after.children);
}

// Either value may be NULL.
static void compare_json(const DocumentPair *c, const char *holder, Str name, const JsonValue *old,
                         const JsonValue *new)
{
    if (old && new &&str_equal(json_value_spelling(old), json_value_spelling(new))) return;
    const bool are_objects = is_a(old, JSON_OBJECT) && is_a(new, JSON_OBJECT);
    const bool are_arrays = is_a(old, JSON_ARRAY) && is_a(new, JSON_ARRAY);
    if (are_objects || (are_arrays && (holds_object(old) || holds_object(new)))) {
        compare_children(c, change_path(c->changes->arena, holder, name), old, new);
    } else {
        compare_values(c, holder, name, old, new);
    }
}

void compare_documents(Changes *changes, Str name, const Unit *old, const Unit *new)
{
    const DocumentPair comparison = {.changes = changes,
                                     .old = masked_text_of(changes->arena, old),
                                     .new = masked_text_of(changes->arena, new)};
    compare_json(&comparison, "", name, old->json.root, new->json.root);
}
