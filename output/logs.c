#include "output/logs.h"

#include "analysis/logs/comparison.h"
#include "base/limits.h"
#include "output/prose.h"
#include "output/table.h"

enum { MOST_NOTES = 12 };

// Words that the text and the JSON share

static const char *count_text(Arena *arena, uint64_t count)
{
    return text_format(arena, "%llu", (unsigned long long)count);
}

static const char *counted(Arena *arena, uint64_t count, const char *noun)
{
    return text_format(arena, "%s %s%s", count_text(arena, count), noun, plural(count));
}

static const char *time_text(Arena *arena, LogTime time)
{
    const int second = (int)(time.milliseconds % LOG_DAY / 1000);
    const char *clock =
        text_format(arena, "%02d:%02d:%02d", second / 3600, second / 60 % 60, second % 60);
    if (!time.has_date) return clock;
    const LogDate date = log_date(time.milliseconds);
    return text_format(arena, "%d-%02d-%02d %s", date.year, date.month, date.day, clock);
}

// Only none is 0%, and only all is 100%.
static const char *share_text(Arena *arena, double share)
{
    if (share > 0 && share < 0.01) return "<1%";
    return text_format(arena, "%d%%", share > 0.99 && share < 1 ? 99 : (int)(share * 100 + 0.5));
}

static void add_clause(Buffer *out, const char *clause)
{
    buffer_format(out, "%s%s", out->count > 0 ? "; " : "", clause);
}

const char *log_fault_text(Arena *arena, const LogFault *fault)
{
    if (fault->error) return text_format(arena, "cannot read '%s': %s", fault->path, fault->error);
    if (fault->is_no_log)
        return text_format(
            arena, "'%s' is skipped: %s", fault->path,
            fault->is_utf16 ? "it is in UTF-16; save it as UTF-8"
                            : "it is not a log of DayZ Expansion, whose lines start with a time");
    Buffer clauses = {.memory = arena->memory};
    const char *first = count_text(arena, fault->first_damaged_line);
    if (fault->damaged_lines == 1)
        add_clause(&clauses, text_format(arena, "line %s cannot be read, and is skipped", first));
    if (fault->damaged_lines > 1)
        add_clause(&clauses,
                   text_format(arena, "%s lines cannot be read, and are skipped (first: line %s)",
                               count_text(arena, fault->damaged_lines), first));
    if (fault->miscount_line > 0)
        add_clause(&clauses,
                   text_format(arena,
                               "the mod counts fewer patrols at line %s than the lines before it "
                               "give, so lines are missing or the file holds several runs",
                               count_text(arena, fault->miscount_line)));
    if (fault->overflow_line > 0)
        add_clause(&clauses,
                   text_format(arena,
                               "line %s passes the limit of %d patrols, so the tables lack some",
                               count_text(arena, fault->overflow_line), LIMIT_PATROLS));
    if (fault->cut_line > 0)
        add_clause(&clauses, text_format(arena, "it is cut short in line %s, which is skipped",
                                         count_text(arena, fault->cut_line)));
    return text_format(arena, "%s: %s", fault->path, buffer_finish(&clauses, arena).start);
}

static const char *entry_label(Arena *arena, const LogEntry *entry)
{
    const PatrolTable *table = entry->table;
    if (table->name.length > 0) return table->name.start;
    if (table->object_class.length > 0) return table->object_class.start;
    const Str faction = entry->faction.length > 0 ? entry->faction : STR("unnamed");
    if (table->waypoint_count == 0) return text_format(arena, "%.*s", STR_ARG(faction));
    return text_format(arena, "%.*s at %s, %s", STR_ARG(faction),
                       number_format_decimals((double)table->waypoints[0].x, 0).text,
                       number_format_decimals((double)table->waypoints[0].y, 0).text);
}

static const char *patrol_label(Arena *arena, const LoggedPatrol *patrol)
{
    if (patrol->entry_count == 0)
        return text_format(arena, "%.*s%s", STR_ARG(patrol->label),
                           patrol->is_of_object ? " at objects" : "");
    const char *first = entry_label(arena, patrol->entries[0]);
    if (patrol->entry_count == 1 || patrol->entries[0]->table->name.length > 0) return first;
    return text_format(arena, "%s or %zu more", first, patrol->entry_count - 1);
}

static const char *const reason_names[UNSEEN_REASON_COUNT] = {
    [UNSEEN_DISABLED] = "disabled",
    [UNSEEN_INVALID] = "invalid",
    [UNSEEN_IN_DANGER] = "in_danger",
    [UNSEEN_NO_CHANCE] = "chance",
    [UNSEEN_NO_RANGE] = "no_player_near",
    [UNSEEN_OBJECT_TAKEN] = "object_taken",
    [UNSEEN_CATEGORY_CLOSED] = "category_cap",
    [UNSEEN_GLOBAL_CLOSED] = "global_cap",
    [UNSEEN_NOT_LOADED] = "not_loaded",
    [UNSEEN_NOT_LOGGED] = "not_logged",
    [UNSEEN_LOOKALIKE] = "lookalike",
    [UNSEEN_CHANCE] = "chance",
    [UNSEEN_CATEGORY_CAP] = "category_cap",
    [UNSEEN_GLOBAL_CAP] = "global_cap",
    [UNSEEN_NO_OBJECT] = "no_object",
    [UNSEEN_NEWER] = "newer",
    [UNSEEN_NO_PLAYER_NEAR] = "no_player_near",
};

static const char *cap_reason(const LogActivity *activity, const LoggedCategory *category)
{
    return text_format(activity->arena, "probably the %.*s cap, which was full %s of the time",
                       STR_ARG(category->name),
                       share_text(activity->arena, log_share_at_cap(activity, category)));
}

static const char *reason_text(const LogActivity *activity, const UnseenPatrol *unseen)
{
    Arena *arena = activity->arena;
    const PatrolTable *table = unseen->entry->table;
    const NumberText chance = number_format(table->chance);
    switch (unseen->reason) {
    case UNSEEN_DISABLED: return "Enabled is 0";
    case UNSEEN_INVALID: return "the mod refuses it; 'muster check' says why";
    case UNSEEN_IN_DANGER: return "probably its start, which is in gas or another dangerous area";
    case UNSEEN_NO_CHANCE: return "its Chance is 0";
    case UNSEEN_NO_RANGE: return "its MaxDistRadius is 0";
    case UNSEEN_OBJECT_TAKEN:
        return text_format(arena, "entry %u gets every object of its class",
                           unseen->entry->taker->table->index);
    case UNSEEN_CATEGORY_CLOSED:
        return text_format(arena, "the %.*s cap is always 0", STR_ARG(unseen->category->name));
    case UNSEEN_GLOBAL_CLOSED: return "the Global cap is always 0";
    case UNSEEN_NOT_LOADED: return "probably the mistake that keeps the game from loading the file";
    case UNSEEN_NOT_LOGGED:
        return text_format(arena, "%s",
                           activity->spawns == 0 ? "the logs have no spawns at all"
                           : table->object_class.length > 0
                               ? "probably not logged; see AIObjectPatrol in LogsSettings.json"
                               : "probably not logged; see AIPatrol in LogsSettings.json");
    case UNSEEN_LOOKALIKE:
        return text_format(arena, "probably counted as entry %u, which starts at the same place",
                           unseen->entry->lookalike->table->index);
    case UNSEEN_CHANCE:
        return text_format(arena, "probably its Chance of %s, which is rolled once in each run",
                           chance.text);
    case UNSEEN_CATEGORY_CAP: return cap_reason(activity, unseen->category);
    case UNSEEN_GLOBAL_CAP: return cap_reason(activity, log_global(activity));
    case UNSEEN_NO_OBJECT:
        if (table->chance == 1)
            return "probably there is no such object, or no player came near one";
        return text_format(
            arena, "probably its Chance of %s, or no player came near such an object", chance.text);
    case UNSEEN_NEWER:
        return text_format(arena, "probably newer than the logs, since its trigger reaches %s m",
                           number_format(table->max_distance).text);
    default:
        return text_format(arena, "probably no player was %s to %s m from its start",
                           number_format(table->min_distance).text,
                           number_format(table->max_distance).text);
    }
}

// A category without patrols, in the logs or in the settings, would only lengthen the table.
static bool is_shown(const LogActivity *activity, const LoggedCategory *category)
{
    return category == log_global(activity) || category->peak > 0 ||
           (category->has_entries && log_has_peaks(activity));
}

typedef struct {
    const char *items[MOST_NOTES];
    size_t count;
} Notes;

static void add_note(Notes *notes, bool applies, const char *text)
{
    if (applies) notes->items[notes->count++] = text;
}

static void add_notes_on_settings(Notes *notes, const LogActivity *activity)
{
    bool has_shared = false;
    bool has_unknown = false;
    bool has_excess = false;
    for (size_t i = 0; i < activity->patrols.count; i++) {
        const LoggedPatrol *patrol = activity->patrols.items[i];
        has_shared |= patrol->entry_count > 1;
        has_unknown |= patrol->entry_count == 0;
        has_excess |= log_patrol_exceeds(patrol);
    }
    for (size_t i = 0; i < activity->categories.count; i++)
        has_excess |= log_category_exceeds(activity->categories.items[i]);
    add_note(notes, log_has_peaks(activity),
             "The logs do not count players, so each cap is the highest at any number of them. "
             "'At cap' is a share of the time in which any patrol was up.");
    add_note(notes, activity->unseen.count > 0,
             "The reasons assume that the settings have not changed since the logs were written.");
    add_note(notes, !activity->settings.is_loaded,
             "The game cannot load the settings as they are now, and runs its default patrols "
             "instead. 'muster check' shows why.");
    add_note(notes, has_shared,
             "The logs do not name an object's class, so entries with the same faction and "
             "category share a row. Give each a Name to tell them apart.");
    add_note(notes, has_unknown,
             "A patrol without an index fits no entry. It belongs to a quest or another mod, or "
             "the settings have changed since.");
    add_note(notes, has_excess,
             "The logs show more than the settings allow. The settings may have changed since, or "
             "quests and other mods add their own patrols.");
}

static Notes notes_of(const LogActivity *activity)
{
    Arena *arena = activity->arena;
    Notes notes = {.count = 0};
    add_note(&notes, activity->spawns == 0,
             "No patrol spawned in these logs. The mod logs patrols only if AIPatrol and "
             "AIObjectPatrol are 1 in LogsSettings.json.");
    add_note(&notes, activity->sessions_without_ends > 0,
             text_format(arena,
                         "An older build of the mod logged only spawns in %s, which therefore "
                         "give%s no peaks and no wipe-outs.",
                         counted(arena, activity->sessions_without_ends, "run"),
                         activity->sessions_without_ends == 1 ? "s" : ""));
    add_note(&notes, activity->sessions_with_unlogged > 0,
             text_format(arena,
                         "In %s the mod counted patrols that have no lines, so there were more "
                         "soldiers than this shows. Set both AIPatrol and AIObjectPatrol to 1 in "
                         "LogsSettings.json.",
                         counted(arena, activity->sessions_with_unlogged, "run")));
    add_note(&notes, activity->sessions_with_defaults > 0,
             text_format(arena,
                         "In %s the mod made its default patrols. It does so if the settings are "
                         "missing, cannot be loaded or need an upgrade.",
                         counted(arena, activity->sessions_with_defaults, "run")));
    add_note(&notes, log_global(activity)->peak_soldiers > 0,
             "A patrol counts with all its soldiers until it is wiped out or despawns.");
    if (activity->settings.set) add_notes_on_settings(&notes, activity);
    add_note(&notes, !activity->settings.set,
             "Without the patrol settings there are no caps to compare with, and unnamed patrols "
             "of one faction share a row. Name the server's folder, or add AIPatrolSettings.json.");
    add_note(&notes, activity->other_lines > 0,
             text_format(arena, "Skipped %s that %s not about patrols.",
                         counted(arena, activity->other_lines, "line"),
                         activity->other_lines == 1 ? "is" : "are"));
    return notes;
}

// Text

#define EXCESS_MARK "more than allowed"

static void append_overview(Buffer *out, const LogActivity *activity)
{
    Arena *arena = activity->arena;
    buffer_format(out, "%s of the server", counted(arena, activity->sessions, "run"));
    if (activity->first.has_date)
        buffer_format(out, ", from %s to %s", time_text(arena, activity->first),
                      time_text(arena, activity->last));
    buffer_format(out, ".\n%s, %s and %s in %s hours.\n", counted(arena, activity->spawns, "spawn"),
                  counted(arena, activity->wipe_outs, "wipe-out"),
                  counted(arena, activity->despawns, "despawn"),
                  number_format_decimals((double)activity->duration / (LOG_DAY / 24.0), 1).text);
    if (activity->counts_ai)
        buffer_format(out, "The mod counted up to %u living AI, including any outside patrols.\n",
                      activity->peak_ai);
    if (activity->settings.set) prose_line(out, "Settings: %s", activity->settings.path);
}

static const char *cap_text(Arena *arena, const LoggedCategory *category)
{
    if (!category->has_settings) return "-";
    return category->cap == NO_LIMIT ? "none" : text_format(arena, "%d", category->cap);
}

static const char *allowed_text(Arena *arena, const LoggedCategory *category)
{
    if (!category->has_entries) return "-";
    return category->soldiers == UNBOUNDED ? "any" : count_text(arena, category->soldiers);
}

static void append_categories(Buffer *out, const LogActivity *activity)
{
    Arena *arena = activity->arena;
    const bool has_settings = activity->settings.set != NULL;
    Table table = {.arena = arena, .alignment = has_settings ? "<>>>>><<" : "<>><"};
    table_cells(&table, has_settings ? "Category|Most patrols|Cap|At cap|Most soldiers|Allowed|"
                                       "First peak||"
                                     : "Category|Most patrols|Most soldiers|First peak");
    for (size_t i = 0; i < activity->categories.count; i++) {
        const LoggedCategory *category = activity->categories.items[i];
        if (!is_shown(activity, category)) continue;
        table_cells(&table, "%.*s|%u", STR_ARG(category->name), category->peak);
        if (has_settings)
            table_cells(&table, "%s|%s", cap_text(arena, category),
                        category->cap == NO_LIMIT
                            ? "-"
                            : share_text(arena, log_share_at_cap(activity, category)));
        table_cells(&table, "%s", count_text(arena, category->peak_soldiers));
        if (has_settings) table_cells(&table, "%s", allowed_text(arena, category));
        table_cells(&table, "%s", category->peak > 0 ? time_text(arena, category->peak_at) : "-");
        if (has_settings)
            table_cells(&table, "%s", log_category_exceeds(category) ? EXCESS_MARK : "");
    }
    buffer_push(out, '\n');
    table_append(out, &table, 0);
}

static const char *range_text(Arena *arena, uint32_t fewest, uint32_t most)
{
    return fewest == most ? text_format(arena, "%u", most)
                          : text_format(arena, "%u-%u", fewest, most);
}

static const char *indexes_text(Arena *arena, const LoggedPatrol *patrol)
{
    Buffer text = {.memory = arena->memory};
    for (size_t i = 0; i < patrol->entry_count; i++) {
        const uint32_t first = patrol->entries[i]->table->index;
        uint32_t last = first;
        // Copies that the upgrade makes have the index of their original.
        while (i + 1 < patrol->entry_count && patrol->entries[i + 1]->table->index - last <= 1)
            last = patrol->entries[++i]->table->index;
        buffer_format(&text, "%s%s", text.count > 0 ? "," : "", range_text(arena, first, last));
    }
    return patrol->entry_count > 0 ? buffer_finish(&text, arena).start : "-";
}

static void add_allowance_cells(Table *table, const LoggedPatrol *patrol)
{
    if (patrol->entry_count == 0) {
        table_cells(table, "-|-||");
        return;
    }
    const PatrolAllowance allowed = log_patrol_allowance(patrol);
    table_cells(table, "%s|%s|%s",
                range_text(table->arena, allowed.fewest_soldiers, allowed.most_soldiers),
                allowed.chance < 0 ? "-" : number_format(allowed.chance).text,
                log_patrol_exceeds(patrol) ? EXCESS_MARK : "");
}

static void append_patrols(Buffer *out, const LogActivity *activity)
{
    Arena *arena = activity->arena;
    const bool has_settings = activity->settings.set != NULL;
    Table table = {.arena = arena, .alignment = has_settings ? "><<>>>>>><" : "<<>>>>"};
    if (has_settings) table_cells(&table, "Index");
    table_cells(&table, "Patrol|Category|Runs|Spawns|Wiped out|Soldiers");
    if (has_settings) table_cells(&table, "Allowed|Chance||");
    for (size_t i = 0; i < activity->patrols.count; i++) {
        const LoggedPatrol *patrol = activity->patrols.items[i];
        const Str category = patrol->category ? patrol->category->name : STR("-");
        if (has_settings) table_cells(&table, "%s", indexes_text(arena, patrol));
        table_cells(&table, "%s|%.*s|%zu|%s|%s|%s", patrol_label(arena, patrol), STR_ARG(category),
                    patrol->sessions, count_text(arena, patrol->spawns),
                    log_has_peaks(activity) ? count_text(arena, patrol->wipe_outs) : "-",
                    range_text(arena, patrol->fewest_soldiers, patrol->most_soldiers));
        if (has_settings) add_allowance_cells(&table, patrol);
    }
    buffer_push(out, '\n');
    table_append(out, &table, 0);
}

static void append_unseen(Buffer *out, const LogActivity *activity)
{
    Table table = {.arena = activity->arena, .alignment = "><<"};
    table_cells(&table, "Index|Never seen|Reason");
    for (size_t i = 0; i < activity->unseen.count; i++) {
        const UnseenPatrol *unseen = &activity->unseen.items[i];
        table_cells(&table, "%u|%s|%s", unseen->entry->table->index,
                    entry_label(activity->arena, unseen->entry), reason_text(activity, unseen));
    }
    buffer_push(out, '\n');
    table_append(out, &table, 0);
}

void logs_append(Buffer *out, const LogActivity *activity)
{
    append_overview(out, activity);
    if (log_has_peaks(activity)) append_categories(out, activity);
    if (activity->patrols.count > 0) append_patrols(out, activity);
    if (activity->unseen.count > 0) append_unseen(out, activity);
    buffer_push(out, '\n');
    const Notes notes = notes_of(activity);
    for (size_t i = 0; i < notes.count; i++) prose_wrapped(out, notes.items[i], 0, 0);
}

// JSON. What is not known is null, and no limit is -1.

static cJSON *json_words(const char *text)
{
    return json_text(str_from(text));
}

static cJSON *json_count_if(bool is_known, uint64_t count)
{
    if (!is_known) return cJSON_CreateNull();
    return count == UNBOUNDED ? cJSON_CreateNumber(NO_LIMIT) : json_count(count);
}

static cJSON *json_time_if(Arena *arena, bool is_known, LogTime time)
{
    return is_known ? json_words(time_text(arena, time)) : cJSON_CreateNull();
}

static cJSON *json_range(uint32_t fewest, uint32_t most)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "fewest", json_count(fewest));
    json_set(json, "most", json_count(most));
    return json;
}

static void describe_category(cJSON *json, const LogActivity *activity,
                              const LoggedCategory *category)
{
    const bool has_peaks = log_has_peaks(activity);
    const bool has_cap = category->cap != NO_LIMIT;
    json_set(json, "name", json_text(category->name));
    json_set(json, "peak", json_count_if(has_peaks, category->peak));
    json_set(json, "peak_soldiers", json_count_if(has_peaks, category->peak_soldiers));
    json_set(json, "peak_at", json_time_if(activity->arena, category->peak > 0, category->peak_at));
    json_set(json, "cap",
             json_count_if(category->has_settings, has_cap ? (uint64_t)category->cap : UNBOUNDED));
    json_set(json, "at_cap",
             has_cap && has_peaks
                 ? json_number(number_format_decimals(log_share_at_cap(activity, category), 4))
                 : cJSON_CreateNull());
    json_set(json, "allowed_soldiers", json_count_if(category->has_entries, category->soldiers));
    json_set(json, "exceeds", cJSON_CreateBool(log_category_exceeds(category)));
}

static void describe_patrol(cJSON *json, const LogActivity *activity, const LoggedPatrol *patrol)
{
    const bool has_entry = patrol->entry_count > 0;
    const PatrolAllowance allowed =
        has_entry ? log_patrol_allowance(patrol) : (PatrolAllowance){.chance = -1};
    cJSON *indexes = json_set_array(json, "indexes");
    for (size_t i = 0; i < patrol->entry_count; i++)
        json_append(indexes, json_count(patrol->entries[i]->table->index));
    json_set(json, "name", json_words(patrol_label(activity->arena, patrol)));
    json_set(json, "object", cJSON_CreateBool(patrol->is_of_object));
    json_set(json, "category",
             patrol->category ? json_text(patrol->category->name) : cJSON_CreateNull());
    json_set(json, "sessions", json_count(patrol->sessions));
    json_set(json, "spawns", json_count(patrol->spawns));
    json_set(json, "wipe_outs", json_count_if(log_has_peaks(activity), patrol->wipe_outs));
    json_set(json, "despawns", json_count_if(log_has_peaks(activity), patrol->despawns));
    json_set(json, "soldiers", json_range(patrol->fewest_soldiers, patrol->most_soldiers));
    json_set(json, "allowed_soldiers",
             has_entry ? json_range(allowed.fewest_soldiers, allowed.most_soldiers)
                       : cJSON_CreateNull());
    json_set(json, "chance",
             allowed.chance < 0 ? cJSON_CreateNull() : json_number(number_format(allowed.chance)));
    json_set(json, "exceeds", cJSON_CreateBool(log_patrol_exceeds(patrol)));
}

static void describe_unseen(cJSON *json, const LogActivity *activity, const UnseenPatrol *unseen)
{
    json_set(json, "index", json_count(unseen->entry->table->index));
    json_set(json, "name", json_words(entry_label(activity->arena, unseen->entry)));
    json_set(json, "category", json_text(unseen->category->name));
    json_set(json, "reason", json_words(reason_names[unseen->reason]));
    json_set(json, "certain", cJSON_CreateBool(unseen->reason < UNSEEN_NOT_LOADED));
    json_set(json, "message", json_words(reason_text(activity, unseen)));
}

static void describe_overview(cJSON *json, const LogActivity *activity)
{
    Arena *arena = activity->arena;
    json_set(json, "sessions", json_count(activity->sessions));
    json_set(json, "from", json_time_if(arena, activity->first.has_date, activity->first));
    json_set(json, "to", json_time_if(arena, activity->first.has_date, activity->last));
    json_set(json, "seconds", json_count((uint64_t)activity->duration / 1000));
    json_set(json, "spawns", json_count(activity->spawns));
    json_set(json, "wipe_outs", json_count_if(log_has_peaks(activity), activity->wipe_outs));
    json_set(json, "despawns", json_count_if(log_has_peaks(activity), activity->despawns));
    json_set(json, "peak_ai", json_count_if(activity->counts_ai, activity->peak_ai));
    json_set(json, "other_lines", json_count(activity->other_lines));
    json_set(json, "settings",
             activity->settings.set ? json_words(activity->settings.path) : cJSON_CreateNull());
}

cJSON *logs_describe(const LogActivity *activity)
{
    cJSON *json = cJSON_CreateObject();
    describe_overview(json, activity);
    cJSON *categories = json_set_array(json, "categories");
    for (size_t i = 0; i < activity->categories.count; i++) {
        if (is_shown(activity, activity->categories.items[i]))
            describe_category(json_append_object(categories), activity,
                              activity->categories.items[i]);
    }
    cJSON *patrols = json_set_array(json, "patrols");
    for (size_t i = 0; i < activity->patrols.count; i++)
        describe_patrol(json_append_object(patrols), activity, activity->patrols.items[i]);
    cJSON *unseen = json_set_array(json, "never_seen");
    for (size_t i = 0; i < activity->unseen.count; i++)
        describe_unseen(json_append_object(unseen), activity, &activity->unseen.items[i]);

    cJSON *sentences = json_set_array(json, "notes");
    const Notes notes = notes_of(activity);
    for (size_t i = 0; i < notes.count; i++) json_append(sentences, json_words(notes.items[i]));
    cJSON *problems = json_set_array(json, "problems");
    for (size_t i = 0; i < activity->faults.count; i++) {
        const LogFault *fault = &activity->faults.items[i];
        cJSON *problem = json_append_object(problems);
        json_set(problem, "file", json_words(fault->path));
        json_set(problem, "message", json_words(log_fault_text(activity->arena, fault)));
    }
    return json;
}
