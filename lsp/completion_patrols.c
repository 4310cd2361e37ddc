// The keys of patrol settings, and the names that they take.
#include "lsp/completion.h"

#include "base/path.h"
#include "lsp/patrol_subject.h"

// The root, LoadBalancingCategories, a category and a range.
enum { DEEPEST_LEVEL = 4 };

typedef enum { AWAITS_KEY, AWAITS_VALUE, AWAITS_MARK } Awaited;

typedef struct {
    bool is_object;
    Awaited awaited;
    Str key; // the latest
} Nesting;

// Where the text before the cursor leaves off. What follows it may be in any state.
typedef struct {
    Nesting levels[DEEPEST_LEVEL];
    size_t depth;
    const char *open_quote; // of the string that it is in; or NULL
} Standing;

// The closing quote, or else the end of the line or of the text.
static const char *string_end(const char *p, const char *end)
{
    for (; p < end && *p != '"' && *p != '\n' && *p != '\r'; p++) {
        if (*p == '\\' && p + 1 < end && !is_space(p[1])) p++;
    }
    return p;
}

// After a character outside strings. A comma that is missing at the end of a line is excused.
static Awaited awaited_after(Awaited awaited, char c)
{
    if (c == ',' || (c == '\n' && awaited == AWAITS_MARK)) return AWAITS_KEY;
    if (c == ':') return AWAITS_VALUE;
    return is_space(c) ? awaited : AWAITS_MARK;
}

static Standing standing_after(Str text)
{
    Standing standing = {0};
    Nesting unkept = {0};
    const char *end = str_end(text);
    for (const char *p = text.start; p < end; p++) {
        const bool is_kept = standing.depth > 0 && standing.depth <= DEEPEST_LEVEL;
        Nesting *level = is_kept ? &standing.levels[standing.depth - 1] : &unkept;
        if (*p == '"') {
            const char *close = string_end(p + 1, end);
            if (close == end) standing.open_quote = p;
            if (close == end) break;
            if (level->awaited != AWAITS_VALUE) level->key = str_between(p + 1, close);
            level->awaited = AWAITS_MARK;
            p = close;
        } else if (*p == '{' || *p == '[') {
            level->awaited = AWAITS_MARK;
            if (standing.depth < DEEPEST_LEVEL)
                standing.levels[standing.depth] = (Nesting){*p == '{', .key = STR("")};
            standing.depth++;
        } else if (*p == '}' || *p == ']') {
            standing.depth -= standing.depth > 0;
        } else {
            level->awaited = awaited_after(level->awaited, *p);
        }
    }
    return standing;
}

// 0 unless it stands in the file's object, a patrol or a range.
static KeyLevel level_of(const Standing *standing)
{
    const size_t depth = standing->depth;
    if (depth == 0 || depth > DEEPEST_LEVEL || !standing->levels[depth - 1].is_object) return 0;
    if (depth == 1) return IN_FILE;
    const PatrolKeyId top = patrol_key_named(standing->levels[0].key, IN_FILE);
    if (top == KEY_CATEGORIES && depth == DEEPEST_LEVEL) return IN_RANGE;
    const bool is_in_list = top != PATROL_KEY_COUNT && patrol_keys[top].type == TYPE_PATROLS;
    return is_in_list && depth == 3 ? IN_PATROL : 0;
}

// Sets what is replaced, and the quotes that are still to be written.
static void fit_to_string(Completions *completions, const char *open_quote, bool is_one_word)
{
    const Cursor *cursor = &completions->cursor;
    const char *close = string_end(cursor->at, str_end(cursor->source->text));
    // A quote with a word straight after it opens the next string.
    const bool is_closed = (open_quote || close == str_end(completions->replaced)) &&
                           *close == '"' && !is_word_part(close[1]);
    completions->before = open_quote ? "" : "\"";
    completions->after = is_closed ? "" : "\"";
    if (open_quote && !is_one_word)
        completions->replaced =
            str_between(open_quote + 1, is_closed ? close : str_end(completions->replaced));
}

// A name that needs an escape is left to the user.
static void offer_string(Completions *completions, CompletionKind kind, Str name,
                         const char *detail)
{
    for (size_t i = 0; i < name.length; i++) {
        if ((unsigned char)name.start[i] < ' ' || strchr("\"\\", name.start[i])) return;
    }
    add_completion(completions, kind, name, detail);
}

static void offer_keys(Completions *completions, KeyLevel level)
{
    const PatrolFile *file = completions->cursor.unit->patrol_file;
    const PatrolSubject subject = patrol_subject_at(&completions->cursor);
    const PatrolBlock *block =
        subject.block && subject.block->level == level ? subject.block : NULL;
    const bool has_version = file && file->top.members && file->top.members[KEY_VERSION];
    const Str rest =
        str_between(str_end(completions->replaced), str_end(completions->cursor.source->text));
    if (*completions->after != '\0' && !str_starts_with(str_trim(rest), STR(":")))
        completions->after = "\": ";
    for (PatrolKeyId id = 0; id < PATROL_KEY_COUNT; id++) {
        const PatrolKey *key = &patrol_keys[id];
        if (!(key->level & level) ||
            !key_is_read(key, has_version ? file->version : PATROL_VERSION))
            continue;
        const JsonValue *present = block ? block->members[id] : NULL;
        if (!present || present == subject.member)
            add_completion(completions, COMPLETION_KEY, str_from(key->name), key->description);
    }
}

static void offer_categories(Completions *completions)
{
    const PatrolSet *set = completions->cursor.unit->patrols;
    for (size_t i = 0; set && i < set->category_count; i++) {
        if (i != set->global)
            offer_string(completions, COMPLETION_NAME, set->categories[i].name, NULL);
    }
}

static void offer_files(Completions *completions, PatrolKeyId key)
{
    Cursor wide;
    if (!cursor_start(&wide, completions->request, true)) return;
    Project *project = wide.project;
    const Folder *folder = files_folder(&project->files, path_folder(str_from(wide.unit->path)));
    Server server = server_describe(wide.unit, folder, &project->server_folders);
    const NameSet *files = key == KEY_LOOT_DROP ? &server.loot_drops : &server.loadouts;
    for (size_t i = 0; i < files->names.count; i++)
        offer_string(completions, COMPLETION_FILE, files->names.items[i], NULL);
    server_free(&server);
    cursor_free(&wide);
}

static void offer_values(Completions *completions, PatrolKeyId id)
{
    const NameList *list = patrol_keys[id].names;
    const Settings *settings = completions->cursor.unit->settings;
    for (size_t i = 0; list && list->names[i]; i++)
        add_completion(completions, COMPLETION_NAME, str_from(list->names[i]), NULL);
    for (size_t i = 0; id == KEY_FACTION && i < settings->factions.count; i++)
        offer_string(completions, COMPLETION_NAME, settings->factions.items[i], "from muster.conf");
    if (id == KEY_CATEGORY) offer_categories(completions);
    if (id == KEY_LOADOUT || id == KEY_OLD_LOADOUT || id == KEY_LOOT_DROP)
        offer_files(completions, id);
}

void complete_patrols(Completions *completions)
{
    const Cursor *cursor = &completions->cursor;
    const Standing standing =
        standing_after(str_between(cursor->source->text.start, completions->replaced.start));
    const KeyLevel level = level_of(&standing);
    const bool is_before_string = !standing.open_quote && *completions->replaced.start == '"';
    if (!cursor->unit->is_patrol_settings || level == 0 || is_before_string) return;

    const Nesting *innermost = &standing.levels[standing.depth - 1];
    const PatrolKeyId key = patrol_key_named(innermost->key, level);
    if (innermost->awaited == AWAITS_KEY) {
        fit_to_string(completions, standing.open_quote, false);
        offer_keys(completions, level);
    } else if (innermost->awaited == AWAITS_VALUE && key != PATROL_KEY_COUNT) {
        const NameList *names = patrol_keys[key].names;
        fit_to_string(completions, standing.open_quote, names && names->matching == NAMES_FLAGS);
        offer_values(completions, key);
    }
}
