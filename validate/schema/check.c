// Walks a document and its schema together. One mistake gives one finding: a value of the wrong
// type is not judged further, and a misspelt key is not also reported as missing. The parser limits
// the nesting, and so the depth of the recursion.
#include "validate/schema/check.h"

#include <assert.h>

#include "base/buffer.h"
#include "base/number.h"
#include "base/suggest.h"

typedef struct {
    SchemaCheck *check;
    SchemaBlock block;
    bool is_misspelt[SCHEMA_MOST_KEYS]; // so its absence needs no word of its own
} BlockCheck;

static void check_contents(SchemaCheck *c, const JsonValue *json, const SchemaKey *key,
                           const SchemaKey *holder);

// Types

static const char *type_text(const SchemaCheck *c, const SchemaKey *key)
{
    static const char *const texts[] = {[TYPE_BOOL] = "0 or 1",
                                        [TYPE_INT] = "a whole number",
                                        [TYPE_FLOAT] = "a number",
                                        [TYPE_STRING] = "text in quotes",
                                        [TYPE_POSITION] = "three numbers in [ ]",
                                        [TYPE_OBJECT] = "an object in { }"};
    if (!key->item) return texts[key->type];
    const char *text = arena_format(
        c->diagnostics->arena,
        key->type == TYPE_MAP ? "a table of %s in { }" : "a list of %s in [ ]", key->item->plural);
    return text ? text : "";
}

static Diagnostic *report_type(const SchemaCheck *c, const JsonValue *json, const SchemaKey *key)
{
    if (json_value_kind(json) == JSON_BROKEN) return NULL;
    const Str spelling = json_value_spelling(json);
    const Str place = json_value_count(json) > 0 ? (Str){spelling.start, 1} : spelling;
    Diagnostic *diag = diag_report(c->diagnostics, c->schema->rules->wrong_type, place,
                                   "%s must be %s", key->name, type_text(c, key));
    diag_label(diag, "%s", c->schema->if_unloadable);
    double number = 0;
    if (key->type <= TYPE_FLOAT && json_value_kind(json) == JSON_STRING &&
        number_parse_double(json_value_text(json), &number))
        diag_help(diag, "take the quotes off");
    return diag;
}

static bool has_broken_item(const JsonValue *list)
{
    for (size_t i = 0; i < json_value_count(list); i++) {
        if (json_value_kind(json_value_child(list, i)) == JSON_BROKEN) return true;
    }
    return json_value_kind(list) == JSON_BROKEN;
}

static void check_position(const SchemaCheck *c, const JsonValue *json, const SchemaKey *key)
{
    float axes[3];
    if (schema_read_position(json, axes) || has_broken_item(json) || c->document.is_malformed)
        return;
    const size_t count = json_value_kind(json) == JSON_ARRAY ? json_value_count(json) : 0;
    Diagnostic *diag = diag_report(c->diagnostics, c->schema->rules->bad_position, place_of(json),
                                   "%s is three numbers of metres, as [x, height, z]", key->name);
    if (count > 3) diag_help(diag, "this one has %zu; a decimal takes a point, not a comma", count);
    if (json_value_kind(json) == JSON_STRING)
        diag_help(diag, "write it as [5200.0, 210.0, 7400.0]");
}

// True if the value can be judged further.
static bool check_type(const SchemaCheck *c, const JsonValue *json, const SchemaKey *key)
{
    if (key->type == TYPE_POSITION) {
        check_position(c, json, key);
        return false;
    }
    const Str spelling = json_value_spelling(json);
    const TypeFit fit = schema_type_fit(json, key->type);
    if (fit == FIT_WRONG) {
        report_type(c, json, key);
    } else if (fit == FIT_TOO_LARGE) {
        diag_report(c->diagnostics, c->schema->rules->wrong_type, spelling,
                    "this is too large for %s, which the game keeps in 32 bits", key->name);
    } else if (fit == FIT_ODD) {
        diag_report(c->diagnostics, c->schema->rules->odd_type, spelling,
                    "%s is %s; the game may not take %.*s for one", key->name, type_text(c, key),
                    STR_ARG(spelling));
    }
    return fit <= FIT_ODD && json_value_kind(json) != JSON_NULL;
}

// Scalars

static bool is_in_range(const SchemaKey *key, double value)
{
    if (key->type == TYPE_BOOL) return value == 0 || value == 1;
    return !key_has_range(key) || (value >= key->low && value <= key->high);
}

bool schema_is_in_range(const SchemaKey *key, const JsonValue *json)
{
    return (key->low <= 0 && key->high >= 1 && schema_is_plain_fraction(json)) ||
           is_in_range(key, schema_value(json).number);
}

static const char *range_text(const SchemaCheck *c, const SchemaKey *key, double value)
{
    if (key->type == TYPE_BOOL) return type_text(c, key);
    Arena *arena = c->diagnostics->arena;
    const NumberText low = number_format_rounded(key->low, 6);
    const char *text = key->high == LIMIT_MAGNITUDE && value < key->low
                           ? arena_format(arena, "%s or more", low.text)
                           : arena_format(arena, "from %s to %s", low.text,
                                          number_format_rounded(key->high, 6).text);
    return text ? text : "";
}

static Diagnostic *report_range(const SchemaCheck *c, const SchemaKey *key, SchemaValue value)
{
    const NumberText number = number_format_rounded(value.number, 6);
    Diagnostic *diag = diag_report(c->diagnostics, c->schema->rules->out_of_range,
                                   json_value_spelling(value.origin), "%s is %s, and should be %s",
                                   key->name, number.text, range_text(c, key, value.number));
    if (key->high == 1 && key->type == TYPE_FLOAT && value.number > 1 && value.number <= 100) {
        diag_help(diag, "for %s%%, write %s", number.text,
                  number_format_rounded(value.number / 100, 6).text);
    }
    return diag;
}

static bool is_placeholder(const BlockCheck *b, size_t id, double value)
{
    const Placeholder placeholder = schema_placeholder(b->check->schema, b->block.object, id);
    return placeholder.meaning && value >= placeholder.low && value <= placeholder.high;
}

static SchemaValue member_value(const BlockCheck *b, size_t id)
{
    const SchemaHooks *hooks = &b->check->schema->hooks;
    return hooks->upgraded && b->block.object->keys[id].type <= TYPE_STRING
               ? hooks->upgraded(&b->block, id)
               : schema_value(b->block.members[id]);
}

static void check_scalar_member(const BlockCheck *b, size_t id)
{
    const SchemaKey *key = &b->block.object->keys[id];
    if (key->type != TYPE_BOOL && !key_has_range(key) && !key->names && !key->source) return;
    if (key->type != TYPE_STRING &&
        (b->block.object->has_own_ranges || schema_is_in_range(key, b->block.members[id])))
        return;
    const SchemaValue value = member_value(b, id);
    if (value.origin != b->block.members[id]) return; // the game does not use what is written
    if (key->type == TYPE_STRING) {
        schema_check_name(b->check, key, value);
    } else if (!is_in_range(key, value.number) && !is_placeholder(b, id, value.number)) {
        const SchemaHooks *hooks = &b->check->schema->hooks;
        Diagnostic *diag = report_range(b->check, key, value);
        if (hooks->explain_range) hooks->explain_range(diag, &b->block, id, value.number);
    }
}

// Arrays and maps

// For an item or the root. Unlike a member, it cannot be null.
static void check_item(SchemaCheck *c, const JsonValue *json, const SchemaKey *item,
                       const SchemaKey *holder)
{
    if (json_value_kind(json) == JSON_NULL && item->type != TYPE_POSITION) {
        Diagnostic *diag = report_type(c, json, item);
        if (json != c->document.root && json_value_key_spelling(json).length == 0)
            diag_label(diag, "the mod's scripts fail on null while they load the file");
        return;
    }
    if (!check_type(c, json, item)) return;
    if (item->type > TYPE_STRING) {
        check_contents(c, json, item, holder);
    } else if (item->type == TYPE_STRING) {
        schema_check_name(c, item, schema_value(json));
    } else if (!is_in_range(item, schema_value(json).number)) {
        report_range(c, item, schema_value(json));
    }
}

static void check_array(SchemaCheck *c, const JsonValue *list, const SchemaKey *key,
                        const SchemaKey *holder)
{
    if (key->item->type == TYPE_POSITION && json_value_count(list) > 0 &&
        json_value_kind(json_value_child(list, 0)) == JSON_NUMBER) {
        Diagnostic *diag =
            diag_report(c->diagnostics, c->schema->rules->bad_position, place_of(list),
                        "%s is a list of positions, even if there is just one", key->name);
        diag_help(diag, "put a second pair of brackets round it: [[x, height, z]]");
        return;
    }
    for (size_t i = 0; i < json_value_count(list); i++)
        check_item(c, json_value_child(list, i), key->item, holder);
}

static void report_repeat(const SchemaCheck *c, const JsonValue *repeat, const JsonValue *first)
{
    Diagnostic *diag = diag_report(
        c->diagnostics, c->schema->rules->duplicate_key, json_value_key_spelling(repeat),
        "'%.*s' is here twice, and one of them is lost", STR_ARG(json_value_key(repeat)));
    diag_note(diag, json_value_key_spelling(first), "muster goes by the first");
}

static void check_map(SchemaCheck *c, const JsonValue *table, const SchemaKey *key,
                      const SchemaKey *holder)
{
    const bool was_in_repeat = c->is_in_repeat;
    Map seen = {.memory = c->diagnostics->arena->memory};
    for (size_t i = 0; i < json_value_count(table); i++) {
        const JsonValue *entry = json_value_child(table, i);
        const JsonValue *first = map_get(&seen, json_value_key(entry));
        if (first) report_repeat(c, entry, first);
        if (!first) map_put(&seen, json_value_key(entry), (void *)entry);
        c->is_in_repeat = was_in_repeat || first;
        check_item(c, entry, key->item, holder);
    }
    c->is_in_repeat = was_in_repeat;
    map_free(&seen);
}

// Objects

// The first of the schema's objects that has a key of this name, or NULL.
static const SchemaObject *home_of(const JsonSchema *schema, Str name)
{
    const SchemaObject *const *object = schema->objects;
    while (*object && schema_find_key(*object, name, NO_KEY) == NO_KEY) object++;
    return *object;
}

bool schema_is_first(const SchemaCheck *check, Str topic)
{
    return !map_get(check->reported, topic) && map_put(check->reported, topic, check->reported);
}

static void report_newer(const SchemaCheck *c, const JsonValue *member, const SchemaObject *object)
{
    const Str name = json_value_key(member);
    if (!schema_is_first(c, name)) return;
    diag_report(c->diagnostics, RULE_SCHEMA_NEWER_KEY, json_value_key_spelling(member),
                "muster does not know '%.*s' in %s; it may be from a newer build of the mod",
                STR_ARG(name), object->noun);
}

static Suggestion suggest_key(const SchemaObject *object, int32_t version, Str name)
{
    Suggestion suggestion = {.typed = str_trim(name)};
    for (size_t id = 0; id < object->key_count; id++) {
        const SchemaKey *key = &object->keys[id];
        if (object_has_key(object, key) && key_is_read(key, version))
            suggest_consider(&suggestion, str_from(key->name));
    }
    return suggestion;
}

static void report_unknown(BlockCheck *b, const JsonValue *member)
{
    const SchemaCheck *c = b->check;
    const SchemaObject *object = b->block.object;
    const Str name = json_value_key(member);
    const Suggestion suggestion = suggest_key(object, c->version, name);
    const size_t meant = schema_find_key(object, suggestion.best, NO_KEY);
    const bool is_slip = meant != NO_KEY && str_equal_nocase(suggestion.typed, suggestion.best);
    if (!is_slip && c->document.is_malformed) return;

    // The mod writes every key, so one that is near to an absent one is misspelt and not new.
    const SchemaObject *home = is_slip ? NULL : home_of(c->schema, name);
    const bool is_mistake = home || (meant != NO_KEY && !b->block.members[meant]);
    if (!is_slip && (c->version > c->schema->version || (c->schema->gains_keys && !is_mistake))) {
        report_newer(c, member, object);
        return;
    }
    // In a file without versions, a tool that writes a stray key has written it in every object.
    if (!is_slip && !home && !c->schema->version_key && !schema_is_first(c, name)) {
        if (is_mistake) b->is_misspelt[meant] = true;
        return;
    }

    Diagnostic *diag = diag_report(
        c->diagnostics, c->schema->rules->unknown_key, json_value_key_spelling(member),
        "'%.*s' is not a key of %s, so the game ignores it", STR_ARG(name), object->noun);
    if (home) {
        diag_help(diag, "it belongs in %s", home->noun);
    } else if (meant != NO_KEY && b->block.members[meant]) {
        if (is_slip) diag_note(diag, place_of(b->block.members[meant]), "this one counts");
    } else if (meant != NO_KEY) {
        diag_suggest(diag, suggestion.best);
        if (is_slip && !b->is_misspelt[meant])
            offer_name(diag, json_value_key_spelling(member), suggestion.best);
        b->is_misspelt[meant] = true;
    }
}

Diagnostic *schema_report_unread(const SchemaCheck *check, RuleId rule, const SchemaBlock *block,
                                 size_t id)
{
    const SchemaKey *key = &block->object->keys[id];
    const bool is_old = !key_is_read(key, check->version);
    const Str place = json_value_key_spelling(block->members[id]);
    Diagnostic *diag =
        check->is_in_guest
            ? diag_report(check->diagnostics, rule, place, "%s is no longer read", key->name)
            : diag_report(check->diagnostics, rule, place,
                          "%s is not read %s version %d, and this file is version %d", key->name,
                          is_old ? "from" : "before", is_old ? key->until : key->since,
                          check->version);
    if (is_old) {
        diag_help(diag, "%s took its place", block->object->keys[key->successor].name);
    } else {
        diag_help(diag, "set %s to the version that the file was written for",
                  check->schema->version_key);
    }
    return diag;
}

static bool report_if_unread(const BlockCheck *b, size_t id)
{
    const JsonSchema *schema = b->check->schema;
    if (schema->hooks.report_unread && schema->hooks.report_unread(b->check, &b->block, id))
        return true;
    if (key_is_read(&b->block.object->keys[id], b->block.version)) return false;
    schema_report_unread(b->check, schema->rules->stale_key, &b->block, id);
    return true;
}

static void check_member(BlockCheck *b, const JsonValue *member, size_t id)
{
    const SchemaKey *key = &b->block.object->keys[id];
    if (b->block.members[id] != member) {
        if (!b->check->document.is_malformed) report_repeat(b->check, member, b->block.members[id]);
    } else if (report_if_unread(b, id)) {
        if (key->until > 0) b->is_misspelt[key->successor] = true;
    } else if (check_type(b->check, member, key)) {
        if (key->type <= TYPE_STRING) {
            check_scalar_member(b, id);
        } else {
            check_contents(b->check, member, key, key);
        }
    }
}

static bool is_missed(const BlockCheck *b, size_t id)
{
    const SchemaKey *key = &b->block.object->keys[id];
    return key->if_absent && !b->block.members[id] && object_has_key(b->block.object, key) &&
           !b->is_misspelt[id] && !is_placeholder(b, id, 0) && member_value(b, id).is_absent;
}

// One finding for the object: what its worst missing key does, and the names of the others.
static void check_absences(const BlockCheck *b)
{
    const SchemaObject *object = b->block.object;
    const SchemaKey *worst = NULL;
    for (size_t id = 0; id < object->key_count; id++) {
        if ((!worst || object->keys[id].is_vital) && is_missed(b, id)) worst = &object->keys[id];
    }
    if (!worst) return;

    Diagnostics *diagnostics = b->check->diagnostics;
    Diagnostic *diag =
        diag_report(diagnostics, b->check->schema->rules->missing_key, place_of(b->block.json),
                    "without %s, %s", worst->name, worst->if_absent);
    diag_label(diag, "an absent key is 0 or empty, and not the mod's default");
    Buffer others = {.memory = diagnostics->arena->memory};
    for (size_t id = 0; id < object->key_count; id++) {
        if (&object->keys[id] != worst && is_missed(b, id))
            buffer_format(&others, "%s%s", others.count > 0 ? ", " : "", object->keys[id].name);
    }
    if (others.count > 0) diag_help(diag, "also missing: %s", buffer_terminated(&others));
    buffer_free(&others);
}

static void check_object(SchemaCheck *c, const JsonValue *json, const SchemaObject *object,
                         const SchemaKey *holder)
{
    assert(object->key_count <= SCHEMA_MOST_KEYS);
    const JsonValue *members[SCHEMA_MOST_KEYS];
    memset(members, 0, object->key_count * sizeof *members);
    schema_read_members(object, json, members);
    BlockCheck b = {.check = c,
                    .block = {.object = object,
                              .json = json,
                              .members = members,
                              .holder = holder,
                              .version = c->version}};
    if (c->schema->hooks.report_misplaced && c->schema->hooks.report_misplaced(c, &b.block)) return;
    size_t id = NO_KEY;
    for (size_t i = 0; i < json_value_count(json); i++) {
        const JsonValue *member = json_value_child(json, i);
        id = schema_find_key(object, json_value_key(member), id);
        if (id != NO_KEY) {
            check_member(&b, member, id);
        } else if (!str_equal(json_value_key(member), STR("$schema"))) {
            report_unknown(&b, member);
        }
    }
    if (c->schema->hooks.check_block) c->schema->hooks.check_block(c, &b.block);
    if (json == c->document.root ? !may_lack_members(c->document) : !c->document.is_malformed)
        check_absences(&b);
}

static void check_guest(SchemaCheck *c, const JsonValue *json, const SchemaKey *holder)
{
    SchemaCheck inner = *c;
    inner.schema = c->schema->guest;
    inner.version = inner.schema->version;
    inner.is_in_guest = true;
    check_object(&inner, json, inner.schema->root.object, holder);
    c->comparisons_left = inner.comparisons_left;
    c->gaps = inner.gaps;
}

// `json` is an array or an object, as `key` asks.
static void check_contents(SchemaCheck *c, const JsonValue *json, const SchemaKey *key,
                           const SchemaKey *holder)
{
    assert(key->type == TYPE_OBJECT ? key->object != NULL : key->item != NULL);
    if (key->type == TYPE_ARRAY) check_array(c, json, key, holder);
    if (key->type == TYPE_MAP) check_map(c, json, key, holder);
    if (key->type != TYPE_OBJECT || c->is_in_repeat) return;
    if (schema_for_object(c->schema, key->object) != c->schema) {
        check_guest(c, json, holder);
    } else {
        check_object(c, json, key->object, holder);
    }
}

SchemaGaps schema_check(const JsonSchema *schema, JsonDocument document, const Server *server,
                        Diagnostics *diagnostics)
{
    if (!document.root) return (SchemaGaps){0};
    Map reported = {.memory = diagnostics->arena->memory};
    SchemaCheck check = {.schema = schema,
                         .document = document,
                         .version = schema_version(schema, document.root),
                         .server = server,
                         .diagnostics = diagnostics,
                         .comparisons_left = MOST_COMPARISONS,
                         .reported = &reported};
    if (schema->oldest_version > 0 && check.version < schema->oldest_version)
        return (SchemaGaps){.is_too_old = true};
    if (check.version > schema->version) {
        diag_report(diagnostics, schema->rules->newer_version,
                    json_value_spelling(schema_version_member(schema, document.root)),
                    "muster knows the keys up to version %d, and lets others pass",
                    schema->version);
    }
    check_item(&check, document.root, &schema->root, NULL);
    map_free(&reported);
    return check.gaps;
}
