// The mod writes an event, and then its own counts of patrols: Global's, and the category's. The
// peaks of patrols are those counts. Soldiers are not counted there, so this keeps the patrols
// that are up, each with its size. A spawn is held back until its counts have been read, because
// they are the only place that names its category.
#include "analysis/logs/activity.h"

#include "analysis/logs/comparison.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/random.h"

// Clocks are put back by an hour in autumn. Any longer step back is the next day.
enum { LONGEST_SILENCE = LOG_DAY - 60 * 60 * 1000, FIRST_CAPACITY = 64 };

typedef struct {
    uint64_t key; // 0 in an empty slot
    uint32_t soldiers;
    LoggedPatrol *patrol;     // NULL past the limit
    LoggedCategory *category; // or NULL
} LivePatrol;

// A hash table with linear probing. Unlike a Map, it can forget.
typedef struct {
    LivePatrol *slots;
    size_t count, capacity;
} LiveTable;

// What is known of the file that is being read.
typedef struct {
    LogScanner scanner;
    LogFault fault;
    LogTime start, now;
    int32_t time_of_day; // of `now`; LOG_NO_TIME until the file's name or a line has given it
    LoggedCategory global_before;
    bool has_timed_line, has_spawn, has_unlogged, has_defaults;
    bool logs_ends;
} Session;

typedef struct LogReading {
    Session session;
    LiveTable live;
    Map categories;
    Map patrols;            // by their kind and the text of the log
    Map patrols_by_entries; // by the bytes of their list
    Buffer key;

    bool has_held_spawn, is_held_spawn_counted;
    LogLine held_spawn; // its name is in `held_name`
    LogTime held_since;
    char held_name[LOG_LONGEST_LINE];
} LogReading;

static bool has_room(const LogActivity *activity, size_t count)
{
    Session *session = &activity->reading->session;
    if (count < LIMIT_PATROLS) return true;
    if (session->fault.overflow_line == 0) session->fault.overflow_line = session->scanner.number;
    return false;
}

// The patrols that are up

// Without an id, a patrol is known by its spawn position, which each of its lines repeats.
static uint64_t key_of(const LogLine *line)
{
    if (line->has_id) return (uint64_t)line->id + 1;
    uint32_t bits[2];
    memcpy(&bits[0], &line->x, sizeof bits[0]);
    memcpy(&bits[1], &line->y, sizeof bits[1]);
    return random_mix((uint64_t)bits[0] << 32 | bits[1]) | UINT64_C(1) << 63;
}

static size_t home_of(const LiveTable *table, uint64_t key)
{
    return (size_t)random_mix(key) & (table->capacity - 1);
}

// The slot that has the key, or the empty one where it belongs.
static LivePatrol *probe(const LiveTable *table, uint64_t key)
{
    size_t i = home_of(table, key);
    while (table->slots[i].key != 0 && table->slots[i].key != key)
        i = (i + 1) & (table->capacity - 1);
    return &table->slots[i];
}

static bool live_add(LiveTable *table, Memory *memory, LivePatrol patrol)
{
    if (table->count * 2 >= table->capacity) {
        LiveTable grown = {.count = table->count,
                           .capacity = table->capacity > 0 ? table->capacity * 2 : FIRST_CAPACITY};
        grown.slots = memory_zeroed(memory, grown.capacity, sizeof *grown.slots);
        if (!grown.slots) return false;
        for (size_t i = 0; i < table->capacity; i++) {
            if (table->slots[i].key != 0) *probe(&grown, table->slots[i].key) = table->slots[i];
        }
        memory_free(memory, table->slots);
        *table = grown;
    }
    *probe(table, patrol.key) = patrol;
    table->count++;
    return true;
}

// The result's key is 0 if there is no such patrol. Later slots move up to close the gap.
static LivePatrol live_take(LiveTable *table, uint64_t key)
{
    const LivePatrol *found = table->count > 0 ? probe(table, key) : NULL;
    if (!found || found->key == 0) return (LivePatrol){.key = 0};
    const LivePatrol taken = *found;
    const size_t mask = table->capacity - 1;
    size_t gap = (size_t)(found - table->slots);
    for (size_t i = (gap + 1) & mask; table->slots[i].key != 0; i = (i + 1) & mask) {
        if (((i - home_of(table, table->slots[i].key)) & mask) < ((i - gap) & mask)) continue;
        table->slots[gap] = table->slots[i];
        gap = i;
    }
    table->slots[gap].key = 0;
    table->count--;
    return taken;
}

// Categories

// NULL past the limit, or if memory ran out.
static LoggedCategory *category_named(LogActivity *activity, Str name)
{
    Map *categories = &activity->reading->categories;
    LoggedCategory *category = map_get(categories, name);
    if (category || !has_room(activity, categories->count)) return category;
    category = ARENA_NEW(activity->arena, LoggedCategory);
    name.start = arena_string(activity->arena, name);
    if (!category || !name.start) return NULL;
    *category = (LoggedCategory){.name = name, .cap = NO_LIMIT};
    return VEC_PUSH(activity->arena->memory, &activity->categories, category) &&
                   map_put(categories, name, category)
               ? category
               : NULL;
}

static void set_count(LoggedCategory *category, uint32_t up, LogTime now)
{
    if (category->up > 0) {
        const int64_t elapsed = now.milliseconds - category->counted_until;
        category->time_up += elapsed;
        if (category->cap != NO_LIMIT && category->up >= (uint32_t)category->cap)
            category->time_at_cap += elapsed;
    }
    category->counted_until = now.milliseconds;
    category->up = up;
    if (up <= category->peak) return;
    category->peak = up;
    category->peak_at = now;
}

static void add_soldiers(LoggedCategory *category, uint32_t soldiers)
{
    category->soldiers_up += soldiers;
    if (category->soldiers_up > category->peak_soldiers)
        category->peak_soldiers = category->soldiers_up;
}

// The rows of the result

// NULL if memory ran out.
static LoggedPatrol *new_patrol(LogActivity *activity, const LoggedSpawn *spawn, bool is_of_object,
                                LogEntry *const *entries, size_t count)
{
    Arena *arena = activity->arena;
    const Str label = spawn_label(spawn);
    const LoggedPatrol model = {
        .label = {arena_string(arena, label), label.length},
        .is_of_object = is_of_object,
        .entries = count > 0 ? arena_copy(arena, entries, count, sizeof *entries) : NULL,
        .entry_count = count,
        .fewest_soldiers = UINT32_MAX,
        .order = activity->patrols.count};
    LoggedPatrol *patrol = arena_copy(arena, &model, 1, sizeof model);
    if (arena->memory->exhausted || !VEC_PUSH(arena->memory, &activity->patrols, patrol))
        return NULL;
    for (size_t i = 0; i < count; i++) entries[i]->seen = patrol;
    return patrol;
}

// Valid until the next call. No name holds a line break.
static Str key_for(LogReading *reading, char kind, Str name, Str category)
{
    reading->key.count = 0;
    buffer_push(&reading->key, kind);
    buffer_append(&reading->key, name);
    buffer_push(&reading->key, '\n');
    buffer_append(&reading->key, category);
    return buffer_text(&reading->key);
}

static void remember(const LogActivity *activity, Str key, LoggedPatrol *patrol)
{
    key.start = patrol ? arena_string(activity->arena, key) : NULL;
    if (key.start) map_put(&activity->reading->patrols, key, patrol);
}

// For a patrol that fits no entry.
static LoggedPatrol *patrol_by_label(LogActivity *activity, const LoggedSpawn *spawn,
                                     bool is_of_object)
{
    LogReading *reading = activity->reading;
    const Str key = key_for(reading, is_of_object ? 'o' : 'w', spawn_label(spawn), spawn->category);
    LoggedPatrol *patrol = map_get(&reading->patrols, key);
    if (patrol || !has_room(activity, reading->patrols.count)) return patrol;
    patrol = new_patrol(activity, spawn, is_of_object, NULL, 0);
    remember(activity, key, patrol);
    return patrol;
}

static LoggedPatrol *waypoint_patrol(LogActivity *activity, const LoggedSpawn *spawn)
{
    LogEntry *entry = match_waypoint_patrol(&activity->matcher, spawn);
    if (!entry) return patrol_by_label(activity, spawn, false);
    return entry->seen ? entry->seen : new_patrol(activity, spawn, false, &entry, 1);
}

static LoggedPatrol *patrol_by_entries(LogActivity *activity, const LoggedSpawn *spawn,
                                       const LogEntries *entries)
{
    Map *known = &activity->reading->patrols_by_entries;
    const size_t size = entries->count * sizeof *entries->items;
    LoggedPatrol *patrol = map_get(known, (Str){(const char *)entries->items, size});
    if (patrol) return patrol;
    patrol = new_patrol(activity, spawn, true, entries->items, entries->count);
    if (patrol) map_put(known, (Str){(const char *)patrol->entries, size}, patrol);
    return patrol;
}

// The place plays no part in the match, so each text is matched once.
static LoggedPatrol *object_patrol(LogActivity *activity, const LoggedSpawn *spawn)
{
    LogReading *reading = activity->reading;
    if (!activity->settings.set) return patrol_by_label(activity, spawn, true);
    LoggedPatrol *patrol =
        map_get(&reading->patrols, key_for(reading, 'm', spawn->who, spawn->category));
    if (patrol || !has_room(activity, reading->patrols.count)) return patrol;

    LogEntries entries = {0};
    match_object_patrol(&activity->matcher, spawn, activity->arena->memory, &entries);
    patrol = entries.count > 0 ? patrol_by_entries(activity, spawn, &entries)
                               : patrol_by_label(activity, spawn, true);
    VEC_FREE(activity->arena->memory, &entries);
    remember(activity, key_for(reading, 'm', spawn->who, spawn->category), patrol);
    return patrol;
}

// Events

static void release(const LogActivity *activity, const LivePatrol *live)
{
    log_global(activity)->soldiers_up -= live->soldiers;
    if (live->category) live->category->soldiers_up -= live->soldiers;
    if (live->patrol && live->patrol->entry_count > 0) live->patrol->entries[0]->up--;
}

// The result's key is 0 if that patrol is not up.
static LivePatrol end_patrol(const LogActivity *activity, const LogLine *line)
{
    const LivePatrol live = live_take(&activity->reading->live, key_of(line));
    if (live.key != 0) release(activity, &live);
    return live;
}

static void end_all_patrols(const LogActivity *activity)
{
    LogReading *reading = activity->reading;
    for (size_t i = 0; i < reading->live.capacity; i++) {
        const LivePatrol *live = &reading->live.slots[i];
        if (live->key == 0) continue;
        release(activity, live);
        if (live->category) set_count(live->category, 0, reading->session.now);
    }
    memory_free(activity->arena->memory, reading->live.slots);
    reading->live = (LiveTable){.slots = NULL};
}

static void count_spawn(const LogActivity *activity, LoggedPatrol *patrol, const LivePatrol *live)
{
    const size_t session = activity->sessions + 1;
    patrol->spawns++;
    patrol->sessions += patrol->last_session != session;
    patrol->last_session = session;
    patrol->category = live->category;
    if (live->soldiers < patrol->fewest_soldiers) patrol->fewest_soldiers = live->soldiers;
    if (live->soldiers > patrol->most_soldiers) patrol->most_soldiers = live->soldiers;
}

static void hold_spawn(LogActivity *activity, const LogLine *line)
{
    LogReading *reading = activity->reading;
    end_patrol(activity, line); // if its end was not logged
    reading->held_spawn = *line;
    reading->held_spawn.name.start =
        memcpy(reading->held_name, line->name.start, line->name.length);
    reading->held_since = reading->session.now;
    reading->has_held_spawn = true;
    reading->is_held_spawn_counted = false;
    reading->session.has_spawn = true;
    reading->session.logs_ends |= line->has_id;
    activity->spawns++;
}

// `category` is NULL if the mod named none.
static void admit_held_spawn(LogActivity *activity, LoggedCategory *category)
{
    LogReading *reading = activity->reading;
    if (!reading->has_held_spawn) return;
    reading->has_held_spawn = false;
    const LogLine *line = &reading->held_spawn;
    const LoggedSpawn spawn = {.who = line->name,
                               .category = category ? category->name : STR(""),
                               .is_old = !line->has_id,
                               .x = line->x,
                               .y = line->y};
    const LivePatrol live = {.key = key_of(line),
                             .soldiers = line->count,
                             .patrol = line->is_of_object ? object_patrol(activity, &spawn)
                                                          : waypoint_patrol(activity, &spawn),
                             .category = category};
    if (live.patrol) count_spawn(activity, live.patrol, &live);
    // Where no ends are logged, none goes and nothing is lost by a full table.
    const bool fits = reading->session.logs_ends ? has_room(activity, reading->live.count)
                                                 : reading->live.count < LIMIT_PATROLS;
    if (!fits || !live_add(&reading->live, activity->arena->memory, live)) return;

    LoggedCategory *global = log_global(activity);
    if (live.patrol && live.patrol->entry_count > 0) live.patrol->entries[0]->up++;
    if (category) add_soldiers(category, live.soldiers);
    add_soldiers(global, live.soldiers);
    if (!reading->is_held_spawn_counted)
        set_count(global, (uint32_t)reading->live.count, reading->held_since);
}

// A patrol that was wiped out gets a second line when its bodies are cleared. By then it is not up.
static void read_end(LogActivity *activity, const LogLine *line)
{
    LogReading *reading = activity->reading;
    const bool is_wipe_out = line->kind == LOG_WIPE_OUT;
    const LivePatrol live = end_patrol(activity, line);
    reading->session.logs_ends = true;
    activity->wipe_outs += is_wipe_out;
    if (live.key == 0) return;
    activity->despawns += !is_wipe_out;
    if (live.patrol) (*(is_wipe_out ? &live.patrol->wipe_outs : &live.patrol->despawns))++;
    set_count(log_global(activity), (uint32_t)reading->live.count, reading->session.now);
}

static void read_global_count(const LogActivity *activity, uint32_t count)
{
    LogReading *reading = activity->reading;
    Session *session = &reading->session;
    const size_t known = reading->live.count + reading->has_held_spawn;
    if (count < known) {
        if (session->fault.miscount_line == 0)
            session->fault.miscount_line = session->scanner.number;
        // Which ones have gone is only clear if it is all of them, as after a restart.
        if (count <= reading->has_held_spawn) end_all_patrols(activity);
    }
    session->has_unlogged |=
        count > known && session->fault.damaged_lines == 0 && session->fault.overflow_line == 0;
    session->logs_ends = true;
    reading->is_held_spawn_counted = true;
    set_count(log_global(activity), count, session->now);
}

static void read_category_count(LogActivity *activity, const LogLine *line)
{
    LogReading *reading = activity->reading;
    LoggedCategory *category = category_named(activity, line->name);
    if (!category || category == log_global(activity)) return;
    set_count(category, line->count, reading->session.now);
    admit_held_spawn(activity, reading->held_spawn.id == line->id ? category : NULL);
}

static void advance_clock(Session *session, int32_t time_of_day)
{
    if (session->time_of_day == LOG_NO_TIME) {
        session->start = session->now = (LogTime){.milliseconds = time_of_day};
        session->time_of_day = time_of_day;
    }
    int32_t elapsed = time_of_day - session->time_of_day;
    if (elapsed < 0) elapsed += LOG_DAY;
    session->has_timed_line = true;
    if (elapsed >= LONGEST_SILENCE) return;
    session->now.milliseconds += elapsed;
    session->time_of_day = time_of_day;
}

static void read_line(LogActivity *activity, const LogLine *line)
{
    Session *session = &activity->reading->session;
    if (line->kind == LOG_SPAWN || line->kind == LOG_WIPE_OUT || line->kind == LOG_DESPAWN)
        admit_held_spawn(activity, NULL);
    if (line->time != LOG_NO_TIME) advance_clock(session, line->time);
    switch (line->kind) {
    case LOG_BLANK: break;
    case LOG_DAMAGED:
        if (session->fault.damaged_lines++ == 0)
            session->fault.first_damaged_line = session->scanner.number;
        break;
    case LOG_OTHER: activity->other_lines++; break;
    case LOG_DEFAULTS: session->has_defaults = true; break;
    case LOG_SPAWN: hold_spawn(activity, line); break;
    case LOG_WIPE_OUT:
    case LOG_DESPAWN: read_end(activity, line); break;
    case LOG_GLOBAL_COUNT: read_global_count(activity, line->count); break;
    case LOG_CATEGORY_COUNT: read_category_count(activity, line); break;
    case LOG_AI_COUNT:
        activity->counts_ai = true;
        if (line->count > activity->peak_ai) activity->peak_ai = line->count;
        break;
    }
}

// Files

bool log_activity_start(LogActivity *activity, Arena *arena, const LogSettings *settings)
{
    *activity = (LogActivity){.arena = arena, .reading = ARENA_NEW(arena, LogReading)};
    LogReading *reading = activity->reading;
    if (!reading) return false;
    reading->categories.memory = reading->patrols.memory = reading->patrols_by_entries.memory =
        reading->key.memory = arena->memory;
    if (settings) activity->settings = *settings;
    if ((settings && !matcher_start(&activity->matcher, arena, settings->file, settings->set)) ||
        !log_add_categories(activity))
        return false;
    for (size_t i = 0; i < activity->categories.count; i++) {
        LoggedCategory *category = activity->categories.items[i];
        map_put(&reading->categories, category->name, category);
    }
    return !arena->memory->exhausted;
}

void log_activity_begin_file(LogActivity *activity, const char *path)
{
    Session *session = &activity->reading->session;
    *session = (Session){
        .fault.path = path, .time_of_day = LOG_NO_TIME, .global_before = *log_global(activity)};
    if (!log_start_in_name(path_name(str_from(path)), &session->start.milliseconds)) return;
    session->start.has_date = true;
    session->now = session->start;
    session->time_of_day = (int32_t)(session->start.milliseconds % LOG_DAY);
}

void log_activity_feed(LogActivity *activity, Str piece)
{
    LogScanner *scanner = &activity->reading->session.scanner;
    log_scanner_feed(scanner, piece);
    for (LogLine line; log_scanner_next(scanner, &line);) read_line(activity, &line);
}

// The mod ends every line. One without its end is still used if it is a whole event.
static void read_last_line(LogActivity *activity)
{
    Session *session = &activity->reading->session;
    LogLine line;
    if (!log_scanner_finish(&session->scanner, &line)) return;
    if (line.kind != LOG_DAMAGED && line.kind != LOG_OTHER) {
        read_line(activity, &line);
        return;
    }
    session->fault.cut_line = session->scanner.number;
    if (line.time != LOG_NO_TIME) advance_clock(session, line.time);
}

static void count_session(LogActivity *activity, const Session *session)
{
    activity->sessions++;
    activity->sessions_with_spawns += session->has_spawn;
    activity->sessions_with_unlogged += session->has_unlogged;
    activity->sessions_with_defaults += session->has_defaults;
    activity->duration += session->now.milliseconds - session->start.milliseconds;
    if (session->has_spawn && !session->logs_ends) {
        activity->sessions_without_ends++;
        *log_global(activity) = session->global_before;
    }
    if (!session->start.has_date) return;
    if (!activity->first.has_date || session->start.milliseconds < activity->first.milliseconds)
        activity->first = session->start;
    if (session->now.milliseconds >= activity->last.milliseconds) activity->last = session->now;
}

void log_activity_end_file(LogActivity *activity, const char *error)
{
    Session *session = &activity->reading->session;
    LogFault *fault = &session->fault;
    read_last_line(activity);
    admit_held_spawn(activity, NULL);
    end_all_patrols(activity);
    for (size_t i = 0; i < activity->categories.count; i++)
        set_count(activity->categories.items[i], 0, session->now);

    const bool has_bad_line = fault->damaged_lines > 0 || fault->cut_line > 0;
    fault->error = error;
    fault->is_utf16 = session->scanner.is_utf16;
    fault->is_no_log = !session->has_timed_line && (has_bad_line || error);
    if (!fault->is_no_log) count_session(activity, session);
    if (error || has_bad_line || fault->miscount_line > 0 || fault->overflow_line > 0)
        VEC_PUSH(activity->arena->memory, &activity->faults, *fault);
}

void log_activity_free(LogActivity *activity)
{
    Memory *memory = activity->arena->memory;
    LogReading *reading = activity->reading;
    if (!reading) return;
    memory_free(memory, reading->live.slots);
    map_free(&reading->categories);
    map_free(&reading->patrols);
    map_free(&reading->patrols_by_entries);
    buffer_free(&reading->key);
    matcher_free(&activity->matcher, memory);
    VEC_FREE(memory, &activity->categories);
    VEC_FREE(memory, &activity->patrols);
    VEC_FREE(memory, &activity->unseen);
    VEC_FREE(memory, &activity->faults);
}
