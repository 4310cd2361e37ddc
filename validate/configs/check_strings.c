#include "validate/configs/check_strings.h"

#include "base/suggest.h"

enum {
    MOST_COMPARISONS = 20000000,
    MAIN_TAG_SHARE = 4,      // a tag that one key in this many has is the mod's own
    FEWEST_MISSION_KEYS = 3, // and in a mission, whose tables have many tags, one that these have
    SHORTEST_INNER_TAG = 4,  // that counts as a part of an addon's name
};

// Mods add keys with the tags of the games, and copy some. Any that starts with "cfg" is one too.
static const char stock_tags[] =
    "a3 3den action attachment bis ca combat disp dn dz ep1 gm lib lxws "
    "mod mp msg spe speed state ui usract vn";

// Many mods add keys with the tags of these, so such a tag is only that mod's own.
static const char borrowed_tags[] = "ace acre cba cf cup expansion rhs tfar zen";

typedef struct {
    size_t keys;
    bool is_whole;              // see string_index_add_tag
    bool starts_name;           // of an addon of the mod
    bool is_shared;             // it starts that of an absent requirement
    bool is_sought, is_in_name; // anywhere in the name of an addon, once someone has asked
} Tag;

StringIndex string_index_new(Arena *arena)
{
    const Map empty = {.memory = arena->memory, .ignores_case = true};
    return (StringIndex){.arena = arena,
                         .by_name = empty,
                         .tags = empty,
                         .addons = empty,
                         .absent = empty,
                         .comparisons = MOST_COMPARISONS};
}

void string_index_free(StringIndex *index)
{
    VEC_FREE(index->by_name.memory, &index->keys);
    map_free(&index->by_name);
    map_free(&index->tags);
    map_free(&index->addons);
    map_free(&index->absent);
}

// Keys that are there twice

void check_string_table(const StringTable *table, Diagnostics *diagnostics)
{
    Map seen = {.memory = diagnostics->arena->memory, .ignores_case = true};
    for (size_t i = 0; i < table->count; i++) {
        const StringKey *key = &table->keys[i];
        const StringKey *first = map_get(&seen, key->name);
        if (!first) {
            map_put(&seen, key->name, (void *)key);
            continue;
        }
        Diagnostic *diag = diag_report(diagnostics, RULE_STRINGTABLE_DUPLICATE_KEY, key->name,
                                       "the table already has '%.*s'", STR_ARG(key->name));
        diag_label(diag, "only one of the two is used");
        diag_note(diag, first->name, "the first is here");
    }
    map_free(&seen);
}

void check_string_conflicts(const StringTable *table, Map *loaded, Diagnostics *diagnostics)
{
    for (size_t i = 0; i < table->count; i++) {
        const StringKey *key = &table->keys[i];
        const StringKey *first = map_get(loaded, key->name);
        if (!first || first->source != key->source) map_put(loaded, key->name, (void *)key);
        if (!first || first->source == key->source || str_equal(first->text, key->text)) continue;
        Diagnostic *diag = diag_report(diagnostics, RULE_STRINGTABLE_DUPLICATE_KEY, key->name,
                                       "'%.*s' has another text in %s", STR_ARG(key->name),
                                       first->source->location);
        diag_label(diag, "the addons share their keys, so only one of the two is used");
    }
}

// The index

static Str without_str(Str name)
{
    if (str_starts_with_nocase(name, STR("STR"))) name = str_skip(name, strlen("STR"));
    return str_starts_with(name, STR("_")) ? str_skip(name, 1) : name;
}

static Str first_word(Str name)
{
    return str_cut(&name, '_');
}

// NULL if memory ran out.
static Tag *tag_record(StringIndex *index, Str name)
{
    Tag *tag = map_get(&index->tags, name);
    if (!tag) tag = ARENA_NEW(index->arena, Tag);
    return tag && map_put(&index->tags, name, tag) ? tag : NULL;
}

void string_index_add_table(StringIndex *index, const StringTable *table)
{
    for (size_t i = 0; i < table->count; i++) {
        const StringKey *key = &table->keys[i];
        if (map_get(&index->by_name, key->name)) continue;
        map_put(&index->by_name, key->name, (void *)key);
        VEC_PUSH(index->arena->memory, &index->keys, key);
        Tag *tag = tag_record(index, first_word(without_str(key->name)));
        if (tag) tag->keys++;
    }
}

void string_index_add_names(StringIndex *index, const CfgFile *addon)
{
    const CfgBody *patches = cfg_own_class(&addon->root, "CfgPatches");
    for (size_t i = 0; patches && i < patches->count; i++) {
        if (patches->entries[i].kind != CFG_CLASS) continue;
        const Str name = cfg_name(&patches->entries[i]);
        map_put(&index->addons, name, index);
        Tag *tag = tag_record(index, first_word(name));
        if (tag) tag->starts_name = true;
    }
}

void string_index_add_requirements(StringIndex *index, const CfgFile *addon)
{
    const CfgBody *patches = cfg_own_class(&addon->root, "CfgPatches");
    for (size_t i = 0; patches && i < patches->count; i++) {
        const CfgEntry *patch = &patches->entries[i];
        const CfgEntry *list =
            patch->kind == CFG_CLASS ? cfg_own_entry(patch->body, "requiredAddons") : NULL;
        for (size_t j = 0; list && cfg_is_array(list) && j < list->value.length; j++) {
            const CfgValue *item = &list->value.items[j];
            if (!cfg_is_known_text(item) || map_get(&index->addons, cfg_text(item))) continue;
            map_put(&index->absent, cfg_text(item), index);
            Tag *tag = tag_record(index, first_word(cfg_text(item)));
            if (tag) tag->is_shared = true;
        }
    }
}

void string_index_add_tag(StringIndex *index, Str word)
{
    Tag *tag = tag_record(index, word);
    if (tag) tag->is_whole = true;
}

// Judging

static bool spend(StringIndex *index, size_t comparisons)
{
    if (index->comparisons < comparisons) return false;
    index->comparisons -= comparisons;
    return true;
}

// Whether the longest addon's name that the key starts with, of two words or more, is the mod's.
// That is how CSTRING makes a key.
static bool starts_with_own_addon(const StringIndex *index, Str name)
{
    const size_t tag = first_word(name).length;
    for (size_t length = name.length; length-- > tag + 1;) {
        if (name.start[length] != '_') continue;
        if (map_get(&index->absent, (Str){name.start, length})) return false;
        if (map_get(&index->addons, (Str){name.start, length})) return true;
    }
    return false;
}

static bool is_in_an_addon_name(StringIndex *index, Tag *tag, Str word)
{
    if (tag->is_sought || word.length < SHORTEST_INNER_TAG || !spend(index, index->addons.capacity))
        return tag->is_in_name;
    tag->is_sought = true;
    for (size_t i = 0; i < index->addons.capacity; i++) {
        const MapSlot *slot = &index->addons.slots[i];
        const Str name = slot->key ? first_word((Str){slot->key, slot->length}) : STR("");
        tag->is_in_name |= str_starts_with_nocase(name, word) || str_ends_with_nocase(name, word);
    }
    return tag->is_in_name;
}

static bool is_own_tag(StringIndex *index, Str word, bool is_in_mission)
{
    Tag *tag = map_get(&index->tags, word);
    if (tag && tag->is_whole) return true;
    if (!tag || tag->is_shared || index->is_partial) return false;
    if (tag->starts_name) return true;
    if (tag->keys == 0) return false;
    if (is_in_an_addon_name(index, tag, word)) return true;
    return !is_word_among(word, borrowed_tags) &&
           (tag->keys * MAIN_TAG_SHARE >= index->keys.count ||
            (is_in_mission && tag->keys >= FEWEST_MISSION_KEYS));
}

static const StringKey *near_miss(StringIndex *index, Str name)
{
    if (!spend(index, index->keys.count)) return NULL;
    for (size_t i = 0; i < index->keys.count; i++) {
        if (is_one_slip(name, index->keys.items[i]->name)) return index->keys.items[i];
    }
    return NULL;
}

KeyVerdict string_index_judge(StringIndex *index, Str name, bool is_in_mission)
{
    const Str rest = without_str(name);
    const Str word = first_word(rest);
    if (is_word_among(word, stock_tags) || str_starts_with_nocase(word, STR("cfg")))
        return (KeyVerdict){0};
    const Tag *tag = map_get(&index->tags, word);
    const StringKey *meant = near_miss(index, name);
    // A key of one word, such as STR_LINE, has no tag to tell by.
    const bool has_tag = word.length < rest.length;
    const bool is_own = meant || starts_with_own_addon(index, rest) ||
                        (has_tag && is_own_tag(index, word, is_in_mission));
    return (KeyVerdict){
        .is_own = is_own, .has_no_table = !meant && (!tag || tag->keys == 0), .meant = meant};
}

Diagnostic *report_missing_string(const Reference *reference, KeyVerdict verdict,
                                  Diagnostics *diagnostics)
{
    // A slip is put right in the key alone, where that is written out.
    const Str place =
        str_encloses(reference->place, reference->target) ? reference->target : reference->place;
    Diagnostic *diag = diag_report(diagnostics, RULE_ADDON_MISSING_STRING, place,
                                   "no string table has '%.*s'", STR_ARG(reference->target));
    diag_label(diag, "the game has no text to show");
    if (verdict.meant) diag_suggest(diag, verdict.meant->name);
    return diag;
}
