#include "compile/dayz/patrol_file.h"

#include "base/limits.h"
#include "base/map.h"
#include "base/path.h"
#include "compile/dayz/patrol_values.h"

// The upgrade of version 1 gives these the patrol of Wreck_PoliceCar too.
static const char *const other_police_cars[] = {"Land_Wreck_sed01_aban2_police",
                                                "Land_Wreck_hb01_aban1_police",
                                                "Land_Wreck_hb01_aban2_police"};

// In the order that the mod merges them in.
static const PatrolKeyId lists[] = {KEY_OLD_CRASH_PATROLS, KEY_OLD_OBJECT_PATROLS, KEY_OLD_PATROLS,
                                    KEY_PATROLS};

static bool is_a(const JsonValue *json, JsonKind kind)
{
    return json && json_value_kind(json) == kind;
}

static size_t count_of(const JsonValue *json, JsonKind kind)
{
    return is_a(json, kind) ? json_value_count(json) : 0;
}

// Telling the kind of file

bool may_be_patrol_settings(Str text)
{
    return str_find(text, STR("Patrol")) || str_find(text, STR("LoadBalancingCategories"));
}

static size_t count_known_keys(const JsonValue *json, KeyLevel level)
{
    size_t count = 0;
    for (size_t i = 0; i < count_of(json, JSON_OBJECT); i++)
        count +=
            patrol_key_named(json_value_key(json_value_child(json, i)), level) != PATROL_KEY_COUNT;
    return count;
}

// Other mods have a list of patrols and an m_Version too, so it takes a few keys more.
bool has_patrol_keys(const JsonValue *root)
{
    enum { CONVINCING = 3 };
    for (size_t i = 0; i < count_of(root, JSON_OBJECT); i++) {
        const JsonValue *member = json_value_child(root, i);
        const PatrolKeyId key = patrol_key_named(json_value_key(member), IN_FILE);
        if (key == KEY_CATEGORIES) return true;
        if (key == PATROL_KEY_COUNT || !is_patrol_list(key) || !is_a(member, JSON_ARRAY)) continue;
        const JsonValue *first = json_value_count(member) > 0 ? json_value_child(member, 0) : NULL;
        if (count_known_keys(root, IN_FILE) >= CONVINCING ||
            count_known_keys(first, IN_PATROL) >= CONVINCING)
            return true;
    }
    return false;
}

// Reading

static bool read_block(Arena *arena, const JsonValue *json, const SchemaObject *object,
                       PatrolBlock *block)
{
    const JsonValue **members = ARENA_ARRAY(arena, const JsonValue *, object->key_count);
    *block = (PatrolBlock){.json = json, .members = members, .level = (KeyLevel)object->level};
    if (members) schema_read_members(object, json, members);
    return members != NULL;
}

static bool is_object_list(const SchemaKey *key)
{
    return key == &patrol_keys[KEY_OLD_OBJECT_PATROLS] ||
           key == &patrol_keys[KEY_OLD_CRASH_PATROLS];
}

PatrolBlock patrol_block_of(const SchemaBlock *block)
{
    return (PatrolBlock){.json = block->json,
                         .members = block->members,
                         .level = (KeyLevel)block->object->level,
                         .is_in_object_list = is_object_list(block->holder)};
}

int32_t patrol_version_by_layout(const JsonValue *root)
{
    const JsonValue *members[PATROL_KEY_COUNT] = {0};
    schema_read_members(&patrol_file_object, root, members);
    if (members[KEY_OLD_PATROLS] || members[KEY_OLD_CRASH_PATROLS]) return 0;
    return members[KEY_OLD_OBJECT_PATROLS] ? patrol_keys[KEY_OLD_OBJECT_PATROLS].until - 1
                                           : PATROL_VERSION;
}

bool patrol_list_is_read(int32_t version, PatrolKeyId key)
{
    return key_is_read(&patrol_keys[key], version) && version >= patrol_keys[key].since;
}

static size_t list_length(const PatrolFile *file, PatrolKeyId key)
{
    return patrol_list_is_read(file->version, key) ? count_of(file->top.members[key], JSON_ARRAY)
                                                   : 0;
}

static uint32_t entries_before(const PatrolFile *file, const JsonValue *list)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const size_t length = list_length(file, lists[i]);
        const JsonValue *other = file->top.members[lists[i]];
        if (length > 0 && json_value_spelling(other).start < json_value_spelling(list).start)
            count += length;
    }
    return (uint32_t)count;
}

static void read_list(Arena *arena, PatrolFile *file, PatrolKeyId key)
{
    const JsonValue *list = file->top.members[key];
    const size_t length = list_length(file, key);
    const uint32_t first = length > 0 ? entries_before(file, list) : 0;
    for (uint32_t i = 0; i < length; i++) {
        const JsonValue *entry = json_value_child(list, i);
        PatrolBlock *patrol = &file->patrols[file->patrol_count];
        if (!is_a(entry, JSON_OBJECT) || !read_block(arena, entry, &patrol_object, patrol))
            continue;
        patrol->index = first + i;
        patrol->is_in_object_list = is_object_list(&patrol_keys[key]);
        file->patrol_count++;
    }
}

// Of several such patrols, the last is copied.
static void add_police_cars(PatrolFile *file, uint32_t next_index)
{
    const PatrolBlock *original = NULL;
    for (size_t i = 0; i < file->patrol_count; i++) {
        if (patrol_has_old_police_car(file, &file->patrols[i])) original = &file->patrols[i];
    }
    for (size_t i = 0; original && i < COUNT_OF(other_police_cars); i++) {
        PatrolBlock *copy = &file->patrols[file->patrol_count + file->added_count++];
        *copy = *original;
        copy->index = next_index++;
        copy->added_class = other_police_cars[i];
    }
}

static void read_patrols(Arena *arena, PatrolFile *file)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) count += list_length(file, lists[i]);
    file->has_too_many_patrols = count > LIMIT_PATROLS;
    if (file->has_too_many_patrols) return;
    file->patrols = ARENA_ARRAY(arena, PatrolBlock, count + COUNT_OF(other_police_cars));
    if (!file->patrols) return;
    for (size_t i = 0; i < COUNT_OF(lists); i++) read_list(arena, file, lists[i]);
    add_police_cars(file, (uint32_t)count);
}

static PatrolCategory read_category(Arena *arena, const JsonValue *json)
{
    PatrolBlock *ranges = ARENA_ARRAY(arena, PatrolBlock, count_of(json, JSON_ARRAY));
    uint32_t count = 0;
    for (size_t i = 0; ranges && i < count_of(json, JSON_ARRAY); i++) {
        const JsonValue *entry = json_value_child(json, i);
        count +=
            is_a(entry, JSON_OBJECT) && read_block(arena, entry, &range_object, &ranges[count]);
    }
    return (PatrolCategory){json, ranges, count};
}

static size_t count_categories(int32_t version, const JsonValue *table)
{
    return version >= FIRST_READ_WHOLE ? count_of(table, JSON_OBJECT) : 0;
}

bool gets_built_in_categories(int32_t version, const JsonValue *table)
{
    return count_categories(version, table) == 0 && version < patrol_keys[KEY_CATEGORIES].since;
}

static void read_categories(Arena *arena, PatrolFile *file)
{
    const JsonValue *table = file->top.members[KEY_CATEGORIES];
    const size_t count = count_categories(file->version, table);
    file->gets_built_in_categories = gets_built_in_categories(file->version, table);
    file->categories = ARENA_ARRAY(arena, PatrolCategory, count);
    Map seen = {.memory = arena->memory};
    for (size_t i = 0; file->categories && i < count; i++) {
        const JsonValue *json = json_value_child(table, i);
        if (map_get(&seen, json_value_key(json))) continue;
        map_put(&seen, json_value_key(json), file);
        file->categories[file->category_count++] = read_category(arena, json);
    }
    map_free(&seen);
}

static const PatrolFile *read_file(Arena *arena, JsonDocument document, bool with_patrols)
{
    PatrolFile *file = ARENA_NEW(arena, PatrolFile);
    if (!file || !read_block(arena, document.root, &patrol_file_object, &file->top)) return NULL;
    const PatrolValue stated = patrol_written(&file->top, KEY_VERSION);
    file->document = document;
    file->version = stated.state == VALUE_VALID ? (int32_t)stated.number
                                                : patrol_version_by_layout(document.root);
    if (with_patrols) read_patrols(arena, file);
    read_categories(arena, file);
    return arena->memory->exhausted ? NULL : file;
}

const PatrolFile *patrol_file_read(Arena *arena, JsonDocument document)
{
    return read_file(arena, document, true);
}

const PatrolFile *patrol_file_read_top(Arena *arena, JsonDocument document)
{
    return read_file(arena, document, false);
}

const PatrolFile *patrol_file_of_spawns(Arena *arena, JsonDocument document,
                                        const JsonValue *spawns, const PatrolFile *host)
{
    const bool is_list = is_a(spawns, JSON_ARRAY);
    const size_t count = is_list ? json_value_count(spawns) : 1;
    PatrolFile *file = ARENA_NEW(arena, PatrolFile);
    if (!file) return NULL;
    *file = (PatrolFile){.document = document,
                         .version = PATROL_VERSION,
                         .has_too_many_patrols = count > LIMIT_PATROLS,
                         .host = host};
    if (!read_block(arena, NULL, &patrol_file_object, &file->top)) return NULL;
    if (!file->has_too_many_patrols) file->patrols = ARENA_ARRAY(arena, PatrolBlock, count);
    for (size_t i = 0; file->patrols && i < count; i++) {
        const JsonValue *entry = is_list ? json_value_child(spawns, i) : spawns;
        PatrolBlock *patrol = &file->patrols[file->patrol_count];
        if (is_a(entry, JSON_OBJECT) && read_block(arena, entry, &patrol_object, patrol))
            patrol->index = file->patrol_count++;
    }
    return arena->memory->exhausted ? NULL : file;
}

bool patrol_file_is_usable(const PatrolFile *file)
{
    return is_a(file->document.root, JSON_OBJECT) && !file->document.is_malformed &&
           !file->has_too_many_patrols;
}
