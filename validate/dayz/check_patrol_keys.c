// The members of patrol settings, each on its own: whether the mod reads it, its type and its
// range.
#include "base/limits.h"
#include "base/suggest.h"
#include "validate/dayz/patrols.h"

typedef struct {
    const PatrolCheck *check;
    const PatrolBlock *block;
    bool is_misspelt[PATROL_KEY_COUNT]; // so its absence needs no word of its own
} BlockCheck;

static const char *const type_names[] = {[TYPE_BOOL] = "0 or 1",
                                         [TYPE_INT] = "a whole number",
                                         [TYPE_FLOAT] = "a number",
                                         [TYPE_STRING] = "text in quotes",
                                         [TYPE_STRINGS] = "a list of names in [ ]",
                                         [TYPE_WAYPOINTS] = "a list of positions in [ ]",
                                         [TYPE_PATROLS] = "a list of patrols in [ ]",
                                         [TYPE_CATEGORIES] = "a table of categories in { }"};

static const char *level_name(KeyLevel level)
{
    return level == IN_FILE ? "the file" : (level == IN_PATROL ? "a patrol" : "a range");
}

// Types

static Str value_place(const JsonValue *json)
{
    const Str spelling = json_value_spelling(json);
    return json_value_count(json) > 0 ? (Str){spelling.start, 1} : spelling;
}

static Diagnostic *report_type(const PatrolCheck *c, const JsonValue *json, Str subject,
                               const char *wanted)
{
    if (json_value_kind(json) == JSON_BROKEN) return NULL;
    Diagnostic *diag = diag_report(c->diagnostics, RULE_PATROL_WRONG_TYPE, value_place(json),
                                   "%.*s must be %s", STR_ARG(subject), wanted);
    diag_label(diag, "the file fails to load, and the built-in patrols run instead");
    return diag;
}

static void offer_unquoted(Diagnostic *diag, const JsonValue *json, KeyType type)
{
    double number = 0;
    if (type <= TYPE_FLOAT && json_value_kind(json) == JSON_STRING &&
        number_parse_double(json_value_text(json), &number))
        diag_help(diag, "take the quotes off");
}

// True if the value can be judged further.
static bool check_type(const PatrolCheck *c, const JsonValue *json, const PatrolKey *key)
{
    const Str spelling = json_value_spelling(json);
    const TypeFit fit = patrol_type_fit(json, key->type);
    if (fit == FIT_WRONG) {
        offer_unquoted(report_type(c, json, str_from(key->name), type_names[key->type]), json,
                       key->type);
    } else if (fit == FIT_TOO_LARGE) {
        diag_report(c->diagnostics, RULE_PATROL_WRONG_TYPE, spelling,
                    "this is too large for %s, which the game keeps in 32 bits", key->name);
    } else if (fit == FIT_ODD) {
        diag_report(c->diagnostics, RULE_PATROL_ODD_TYPE, spelling,
                    "%s is %s; the game may not take %.*s for one", key->name,
                    type_names[key->type], STR_ARG(spelling));
    }
    return fit <= FIT_ODD;
}

static void check_items(const PatrolCheck *c, const JsonValue *list, JsonKind kind, Str subject,
                        const char *wanted)
{
    for (size_t i = 0; i < json_value_count(list); i++) {
        const JsonValue *item = json_value_child(list, i);
        if (json_value_kind(item) == kind) continue;
        Diagnostic *diag = report_type(c, item, subject, wanted);
        if (json_value_kind(item) == JSON_NULL)
            diag_label(diag, "the mod's scripts fail on null while they load the file");
    }
}

static void report_repeat(const PatrolCheck *c, const JsonValue *repeat, const JsonValue *first)
{
    Diagnostic *diag = diag_report(
        c->diagnostics, RULE_PATROL_DUPLICATE_KEY, json_value_key_spelling(repeat),
        "'%.*s' is here twice, and one of them is lost", STR_ARG(json_value_key(repeat)));
    diag_note(diag, json_value_key_spelling(first), "muster goes by the first");
}

static void check_category_table(const PatrolCheck *c, const JsonValue *table)
{
    Map seen = {.memory = c->diagnostics->arena->memory};
    for (size_t i = 0; i < json_value_count(table); i++) {
        const JsonValue *category = json_value_child(table, i);
        const JsonValue *first = map_get(&seen, json_value_key(category));
        if (first) report_repeat(c, category, first);
        if (!first) map_put(&seen, json_value_key(category), (void *)category);
        if (json_value_kind(category) == JSON_ARRAY) {
            check_items(c, category, JSON_OBJECT, STR("a range"), "an object in { }");
        } else {
            report_type(c, category, STR("a category"), "a list of ranges in [ ]");
        }
    }
    map_free(&seen);
}

// Ranges

static bool is_in_range(const PatrolKey *key, KeyLevel level, double value)
{
    if (key->type == TYPE_BOOL) return value == 0 || value == 1;
    if (key_inherits(key, value) && (level == IN_PATROL || key->defers)) return true;
    if (!key_has_range(key)) return true;
    const double low = key->inherits == INHERITS_AT_MINUS_2 ? -1 : key->low;
    return value >= low && value <= key->high;
}

static void explain_range(Diagnostic *diag, PatrolKeyId id, KeyLevel level, double value)
{
    const PatrolKey *key = &patrol_keys[id];
    if (id == KEY_RESPAWN_TIME && value < 0) {
        diag_label(diag, "this means never, as -1 does");
        if (level == IN_PATROL) diag_help(diag, "only -2 takes the file's value");
    } else if (key->inherits != INHERITS_NEVER && value < 0) {
        diag_label(diag, "at the file's level it is used as written, and takes no default");
        diag_help(diag, "the mod's own value is %s", number_format_rounded(key->built_in, 6).text);
    } else if (key->high == 1 && key->type == TYPE_FLOAT && value > 1 && value <= 100) {
        if (id == KEY_CHANCE) diag_label(diag, "this means always");
        diag_help(diag, "for %s%%, write %s", number_format_rounded(value, 6).text,
                  number_format_rounded(value / 100, 6).text);
    }
}

static const char *range_text(Arena *arena, const PatrolKey *key, double value)
{
    if (key->type == TYPE_BOOL) return type_names[TYPE_BOOL];
    if (key->inherits == INHERITS_AT_MINUS_2 && value < 0) return "-1 or more";
    if (key->high == LIMIT_MAGNITUDE && value < key->low) return "0 or more";
    return arena_format(arena, "from %.0f to %.0f", key->low, key->high);
}

static void check_range(const BlockCheck *b, PatrolKeyId id)
{
    const PatrolKey *key = &patrol_keys[id];
    const PatrolValue value = patrol_upgraded(b->check->file, b->block, id);
    if (!value.origin || is_in_range(key, b->block->level, value.number)) return;
    Diagnostics *diagnostics = b->check->diagnostics;
    const char *range = range_text(diagnostics->arena, key, value.number);
    Diagnostic *diag = diag_report(diagnostics, RULE_PATROL_OUT_OF_RANGE,
                                   json_value_spelling(value.origin), "%s is %s, and should be %s",
                                   key->name, value_text(value).text, range ? range : "");
    explain_range(diag, id, b->block->level, value.number);
}

// Keys

static void report_unknown(BlockCheck *b, const JsonValue *member)
{
    const PatrolCheck *c = b->check;
    const Str name = json_value_key(member);
    Suggestion suggestion = {.typed = str_trim(name)};
    for (PatrolKeyId id = 0; id < PATROL_KEY_COUNT; id++) {
        const PatrolKey *key = &patrol_keys[id];
        if ((key->level & b->block->level) && key_is_read(key, c->file->version))
            suggest_consider(&suggestion, str_from(key->name));
    }
    const PatrolKeyId meant = patrol_key_named(suggestion.best, b->block->level);
    const PatrolKeyId elsewhere = patrol_key_named(name, IN_BOTH | IN_RANGE);
    const bool is_slip =
        meant != PATROL_KEY_COUNT && str_equal_nocase(suggestion.typed, suggestion.best);
    if (!is_slip && (c->file->document.is_misshapen || c->file->version > PATROL_VERSION)) return;

    Diagnostic *diag =
        diag_report(c->diagnostics, RULE_PATROL_UNKNOWN_KEY, json_value_key_spelling(member),
                    "'%.*s' is not a key of %s, so the game ignores it", STR_ARG(name),
                    level_name(b->block->level));
    if (elsewhere != PATROL_KEY_COUNT && !is_slip) {
        const KeyLevel home = patrol_keys[elsewhere].level;
        diag_help(diag, "it belongs in %s", level_name(home == IN_BOTH ? IN_PATROL : home));
    } else if (meant != PATROL_KEY_COUNT && b->block->members[meant]) {
        if (is_slip) diag_note(diag, place_of(b->block->members[meant]), "this one counts");
    } else if (meant != PATROL_KEY_COUNT) {
        diag_suggest(diag, suggestion.best);
        if (is_slip && !b->is_misspelt[meant])
            offer_name(diag, json_value_key_spelling(member), suggestion.best);
        b->is_misspelt[meant] = true;
    }
}

static void report_unread(const PatrolCheck *c, const JsonValue *member, PatrolKeyId id)
{
    const PatrolKey *key = &patrol_keys[id];
    const bool loses_patrols = key->type == TYPE_PATROLS && json_value_count(member) > 0;
    const bool is_old = !key_is_read(key, c->file->version);
    Diagnostic *diag = diag_report(
        c->diagnostics, loses_patrols ? RULE_PATROL_LIST_NOT_READ : RULE_PATROL_STALE_KEY,
        json_value_key_spelling(member),
        "%s is not read %s version %d, and this file is version %d", key->name,
        is_old ? "from" : "before", is_old ? key->until : key->since, c->file->version);
    if (loses_patrols) diag_label(diag, "these patrols never appear");
    if (!is_old) {
        diag_help(diag, "set m_Version to the version that the file was written for");
    } else if (id == KEY_OLD_OBJECT_PATROLS && loses_patrols) {
        diag_help(diag, "move them into Patrols, and rename ClassName to ObjectClassName");
    } else {
        diag_help(diag, "%s took its place", patrol_keys[key->successor].name);
    }
}

static bool is_read(const PatrolFile *file, const JsonValue *member, PatrolKeyId id)
{
    if (patrol_keys[id].type == TYPE_PATROLS) return patrol_list_is_read(file, id);
    if (id == KEY_CATEGORIES) return !file->gets_built_in_categories || !json_value_count(member);
    return key_is_read(&patrol_keys[id], file->version);
}

static void check_value(const BlockCheck *b, const JsonValue *member, PatrolKeyId id)
{
    const PatrolCheck *c = b->check;
    const PatrolKey *key = &patrol_keys[id];
    if (key->type <= TYPE_STRING && patrol_is_overwritten(c->file, b->block, id)) {
        Diagnostic *diag =
            diag_report(c->diagnostics, RULE_PATROL_STALE_KEY, json_value_key_spelling(member),
                        "this %s is lost when the mod upgrades the file from version %d", key->name,
                        c->file->version);
        diag_help(diag, "let the server rewrite the file first, and set it then");
    } else if (key->type <= TYPE_FLOAT) {
        check_range(b, id);
    } else if (key->type == TYPE_STRINGS) {
        check_items(c, member, JSON_STRING, STR("a class name"), type_names[TYPE_STRING]);
    } else if (key->type == TYPE_PATROLS) {
        check_items(c, member, JSON_OBJECT, STR("a patrol"), "an object in { }");
    } else if (key->type == TYPE_CATEGORIES) {
        check_category_table(c, member);
    }
}

static void check_member(BlockCheck *b, const JsonValue *member)
{
    const PatrolCheck *c = b->check;
    const PatrolKeyId id = patrol_key_named(json_value_key(member), b->block->level);
    if (id == PATROL_KEY_COUNT) {
        if (!str_equal(json_value_key(member), STR("$schema"))) report_unknown(b, member);
    } else if (b->block->members[id] != member) {
        if (!c->file->document.is_misshapen) report_repeat(c, member, b->block->members[id]);
    } else if (!is_read(c->file, member, id)) {
        report_unread(c, member, id);
        b->is_misspelt[patrol_keys[id].successor] |= patrol_keys[id].until > 0;
    } else if (check_type(c, member, &patrol_keys[id])) {
        check_value(b, member, id);
    }
}

static bool is_missed(const BlockCheck *b, PatrolKeyId id)
{
    const PatrolKey *key = &patrol_keys[id];
    const PatrolBlock *block = b->block;
    if (!key->if_absent || !(key->level & block->level) || b->is_misspelt[id]) return false;
    if (block->level == IN_PATROL && key_inherits(key, 0)) return false;
    return patrol_upgraded(b->check->file, block, id).state == VALUE_ABSENT;
}

// One finding for the block: what its first missing key does, and the names of the others.
static void check_absences(const BlockCheck *b)
{
    Diagnostics *diagnostics = b->check->diagnostics;
    Buffer others = {.memory = diagnostics->arena->memory};
    PatrolKeyId worst = PATROL_KEY_COUNT;
    if (is_missed(b, KEY_CHANCE)) worst = KEY_CHANCE;
    for (PatrolKeyId id = 0; id < PATROL_KEY_COUNT; id++) {
        if (id == worst || !is_missed(b, id)) continue;
        if (worst == PATROL_KEY_COUNT) {
            worst = id;
        } else {
            buffer_format(&others, "%s%s", others.count > 0 ? ", " : "", patrol_keys[id].name);
        }
    }
    if (worst != PATROL_KEY_COUNT) {
        Diagnostic *diag =
            diag_report(diagnostics, RULE_PATROL_MISSING_KEY, place_of(b->block->json),
                        "without %s, %s", patrol_keys[worst].name, patrol_keys[worst].if_absent);
        diag_label(diag, "an absent key is 0 or empty, and not the mod's default");
        if (others.count > 0) diag_help(diag, "also missing: %s", buffer_terminated(&others));
    }
    buffer_free(&others);
}

static void check_block(const PatrolCheck *c, const PatrolBlock *block)
{
    BlockCheck b = {c, .block = block};
    for (size_t i = 0; i < json_value_count(block->json); i++)
        check_member(&b, json_value_child(block->json, i));
    if (!c->file->document.is_misshapen && !(block->level == IN_FILE && may_lack_members(c)))
        check_absences(&b);
}

// The file

static void check_version(const PatrolCheck *c)
{
    const PatrolFile *file = c->file;
    const JsonValue *version = file->top.members[KEY_VERSION];
    if (!version && !may_lack_members(c) && file->version > 0) {
        Diagnostic *diag =
            diag_report(c->diagnostics, RULE_PATROL_NO_VERSION, place_of(file->top.json),
                        "without m_Version the mod takes the file for its oldest layout");
        diag_label(diag, "it reads no patrol, and saves the file again without them");
        diag_help(diag, "add \"m_Version\": %d", file->version);
    } else if (version && file->version > PATROL_VERSION) {
        diag_report(c->diagnostics, RULE_PATROL_NEWER_VERSION, json_value_spelling(version),
                    "muster knows the keys up to version %d, and lets others pass", PATROL_VERSION);
    }
}

void check_patrol_keys(const PatrolCheck *check)
{
    const PatrolFile *file = check->file;
    if (json_value_kind(file->top.json) != JSON_OBJECT) {
        report_type(check, file->top.json, STR("the file"), "an object in { }");
        return;
    }
    if (file->has_too_many_patrols) {
        diag_report(check->diagnostics, RULE_INPUT_LIMIT, place_of(file->top.json),
                    "the file has more patrols than the limit of %d", LIMIT_PATROLS);
    }
    check_version(check);
    check_block(check, &file->top);
    for (size_t i = 0; i < file->patrol_count; i++) check_block(check, &file->patrols[i]);
    for (size_t i = 0; i < file->category_count; i++) {
        for (size_t j = 0; j < file->categories[i].range_count; j++)
            check_block(check, &file->categories[i].ranges[j]);
    }
}
