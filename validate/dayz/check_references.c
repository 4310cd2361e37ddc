#include "validate/dayz/references.h"

// Loadouts. A depth-first search meets a circle when it comes to a loadout that is still open. Its
// stack is the chain of `above`, so a long line of includes needs no recursion.

enum { LONGEST_CIRCLE_JUDGED = 16 };

static const LoadoutInclude *current_include(const Loadout *loadout)
{
    return &loadout->includes.items[loadout->followed - 1];
}

// `first` leads to `last`, which includes it. The finding is at the step that leaves `first`.
static void report_cycle(Loadout *first, const Loadout *last)
{
    if (!first->diagnostics || first->reported == first->followed) return;
    first->reported = first->followed;
    const JsonValue *name = current_include(first)->name;
    const Str place = json_value_spelling(name);
    Diagnostic *diag = NULL;
    if (first == last) {
        diag = diag_report(first->diagnostics, RULE_LOADOUT_CYCLE, place, "'%.*s' includes itself",
                           STR_ARG(first->name));
    } else if (last->above == first) {
        diag = diag_report(first->diagnostics, RULE_LOADOUT_CYCLE, place,
                           "'%.*s' and '%.*s' include each other", STR_ARG(first->name),
                           STR_ARG(last->name));
    } else {
        diag =
            diag_report(first->diagnostics, RULE_LOADOUT_CYCLE, place,
                        "'%.*s' includes '%.*s', which leads to '%.*s', which includes it again",
                        STR_ARG(first->name), STR_ARG(json_value_text(name)), STR_ARG(last->name));
    }
    if (!diag) return;

    // Within an item, a Chance may end it. Of a very long circle, only the last steps count.
    bool is_certain = current_include(first)->is_at_root;
    const Loadout *step = last;
    for (size_t i = 0; step != first && i < LONGEST_CIRCLE_JUDGED; step = step->above, i++)
        is_certain &= current_include(step)->is_at_root;
    diag->is_doubtful = !is_certain;
    const bool is_caught = is_certain && (first == last || last->above == first);
    diag_label(diag, is_caught ? "the game logs an error, and skips this Include"
                               : "the game does not notice, and may go round without end");
}

void check_loadout_cycles(Loadout *start, FindLoadout *find, void *context)
{
    if (start->state != LOADOUT_UNSEEN) return;
    start->state = LOADOUT_OPEN;
    for (Loadout *at = start; at;) {
        if (at->followed == at->includes.count) {
            at->state = LOADOUT_DONE;
            at = at->above;
            continue;
        }
        Loadout *next = find(context, json_value_text(at->includes.items[at->followed++].name));
        if (next && next->state == LOADOUT_OPEN) report_cycle(next, at);
        if (!next || next->state != LOADOUT_UNSEEN) continue;
        next->state = LOADOUT_OPEN;
        next->above = at;
        at = next;
    }
}

// The parser limits the nesting, and so the depth of the recursion.
static void check_spatial_value(SchemaCheck *check, const JsonValue *json, bool is_loadout)
{
    static const SchemaKey loadout = {.type = TYPE_STRING, .source = FROM_LOADOUTS};
    if (is_loadout && json_value_kind(json) == JSON_STRING)
        schema_check_name(check, &loadout, schema_value(json));
    for (size_t i = 0; i < json_value_count(json); i++) {
        const JsonValue *child = json_value_child(json, i);
        const Str key = json_value_key(child);
        check_spatial_value(check, child,
                            json_value_kind(json) == JSON_ARRAY
                                ? is_loadout
                                : str_equal(key, STR("Spatial_Loadout")) ||
                                      str_equal(key, STR("Spatial_ZoneLoadout")));
    }
}

SchemaGaps check_spatial_loadouts(JsonDocument document, const Server *server,
                                  Diagnostics *diagnostics)
{
    static const JsonSchema schema = {.rules = &common_schema_rules};
    SchemaCheck check = {.schema = &schema,
                         .document = document,
                         .server = server,
                         .diagnostics = diagnostics,
                         .comparisons_left = MOST_COMPARISONS};
    check_spatial_value(&check, document.root, false);
    return check.gaps;
}

// Quests

// Its bytes are the key in the index. Quests have the type OBJECTIVE_UNKNOWN.
typedef struct {
    int32_t type, id;
} QuestKey;

typedef struct {
    QuestKey key;
    const Source *source;
    const JsonValue *id;
    bool is_active;
} QuestEntry;

static Str key_text(const QuestKey *key)
{
    return (Str){(const char *)key, sizeof *key};
}

// NULL unless it is there, and a whole number.
static const JsonValue *whole_member(const JsonValue *json, Str name)
{
    const JsonValue *member = schema_member(json, name);
    return member && schema_type_fit(member, TYPE_INT) <= FIT_ODD ? member : NULL;
}

static QuestKey key_of(ObjectiveType type, const JsonValue *id)
{
    return (QuestKey){.type = (int32_t)type, .id = (int32_t)schema_value(id).number};
}

static void note_entry(Diagnostic *diag, const QuestEntry *entry, const char *message)
{
    if (!diag) return;
    diagnostics_track_source(diag->owner, entry->source);
    diag_note(diag, json_value_spelling(entry->id), "%s", message);
}

// Returns the active file that has the same key already, if this one is active too; or NULL.
static const QuestEntry *enter(QuestIndex *index, QuestFile file, ObjectiveType type,
                               const JsonValue *id, bool is_active)
{
    const QuestEntry entry = {
        .key = key_of(type, id), .source = file.source, .id = id, .is_active = is_active};
    const QuestEntry *other = map_get(&index->by_id, key_text(&entry.key));
    if (other && other->is_active) return is_active ? other : NULL;
    QuestEntry *kept = arena_copy(index->arena, &entry, 1, sizeof entry);
    if (kept) map_put(&index->by_id, key_text(&kept->key), kept);
    return NULL;
}

static void report_wrong_folder(QuestFile file, const JsonValue *stated, ObjectiveType type)
{
    Diagnostic *diag =
        diag_report(file.diagnostics, RULE_QUEST_WRONG_FOLDER, json_value_spelling(stated),
                    "an objective in the %s folder must have ObjectiveType %d",
                    objective_folders[type], (int)type);
    diag_label(diag, "the mod cannot load it");
    const char *home = objective_folders[objective_type_in(file.document.root)];
    if (home) diag_help(diag, "this number is for the %s folder", home);
}

void quest_index_add_objective(QuestIndex *index, QuestFile file, ObjectiveType type)
{
    const JsonValue *root = file.document.root;
    const JsonValue *id = whole_member(root, STR("ID"));
    const JsonValue *stated = whole_member(root, STR("ObjectiveType"));
    const bool is_active = quest_file_is_active(root);
    if (stated && is_active && objective_type_in(root) != type) {
        // It is not known which was meant, so a quest that names either is left alone.
        report_wrong_folder(file, stated, type);
        index->is_in_doubt[objective_type_in(root)] = true;
        return;
    }
    if (!id) return;
    index->legible[type]++;
    const QuestEntry *other = enter(index, file, type, id, is_active);
    if (!other) return;
    Diagnostic *diag = diag_report(file.diagnostics, RULE_QUEST_DUPLICATE_ID,
                                   json_value_spelling(id), "two %s objectives have the ID %d",
                                   objective_folders[type], (int)other->key.id);
    diag_label(diag, "the game logs an error, and loads only one of them");
    note_entry(diag, other, "this is the other");
}

// False if it cannot be told whether the objective is there.
static bool check_objective(const QuestIndex *index, QuestFile file, const JsonValue *json)
{
    const JsonValue *id = whole_member(json, STR("ID"));
    const ObjectiveType type = objective_type_in(json);
    if (!id || type == OBJECTIVE_UNKNOWN) return true; // other mods add types
    const QuestKey key = key_of(type, id);
    const QuestEntry *entry = map_get(&index->by_id, key_text(&key));
    if (entry && entry->is_active) return true;
    if (!index->is_complete[type] || index->is_in_doubt[type]) return false;

    Diagnostic *diag = diag_report(file.diagnostics, RULE_QUEST_MISSING_OBJECTIVE,
                                   json_value_spelling(id), "no %s%s objective has the ID %d",
                                   entry ? "active " : "", objective_folders[type], (int)key.id);
    diag_label(diag, "the game logs an error, and drops the quest");
    if (entry) note_entry(diag, entry, "this one has Active 0");
    if (diag) diag->is_doubtful = index->is_pack;
    return true;
}

bool quest_index_add_quest(QuestIndex *index, QuestFile file)
{
    const JsonValue *root = file.document.root;
    if (!quest_file_is_active(root)) return true;
    const JsonValue *id = whole_member(root, STR("ID"));
    const QuestEntry *other = id ? enter(index, file, OBJECTIVE_UNKNOWN, id, true) : NULL;
    if (other) {
        Diagnostic *diag =
            diag_report(file.diagnostics, RULE_QUEST_DUPLICATE_ID, json_value_spelling(id),
                        "two quests have the ID %d", (int)other->key.id);
        diag_label(diag, "the game logs an error, and loads only one of them");
        note_entry(diag, other, "this is the other");
    }
    const JsonValue *list = schema_member(root, STR("Objectives"));
    bool is_checked = true;
    for (size_t i = 0; list && i < json_value_count(list); i++)
        is_checked &= check_objective(index, file, json_value_child(list, i));
    return is_checked;
}
