// The keys of a JSON file that has a schema, and the names that they take.
#include "lsp/completion.h"

#include "base/path.h"
#include "lsp/json_subject.h"

typedef enum { AWAITS_KEY, AWAITS_VALUE, AWAITS_MARK } Awaited;

typedef struct {
    bool is_object;
    Awaited awaited;
    Str key; // the latest
} Nesting;

// Where the text before the cursor leaves off. What follows it may be in any state.
typedef struct {
    Nesting levels[LIMIT_JSON_NESTING];
    size_t depth;
    const char *open_quote; // of the string that it is in; or NULL
} Context;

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

static Context context_after(Str text)
{
    Context context = {0};
    Nesting unkept = {0};
    const char *end = str_end(text);
    for (const char *p = text.start; p < end; p++) {
        const bool is_kept = context.depth > 0 && context.depth <= LIMIT_JSON_NESTING;
        Nesting *level = is_kept ? &context.levels[context.depth - 1] : &unkept;
        if (*p == '"') {
            const char *close = string_end(p + 1, end);
            if (close == end) context.open_quote = p;
            if (close == end) break;
            if (level->awaited != AWAITS_VALUE) level->key = str_between(p + 1, close);
            level->awaited = AWAITS_MARK;
            p = close;
        } else if (*p == '{' || *p == '[') {
            level->awaited = AWAITS_MARK;
            if (context.depth < LIMIT_JSON_NESTING)
                context.levels[context.depth] = (Nesting){.is_object = *p == '{', .key = STR("")};
            context.depth++;
        } else if (*p == '}' || *p == ']') {
            context.depth -= context.depth > 0;
        } else {
            level->awaited = awaited_after(level->awaited, *p);
        }
    }
    return context;
}

// What describes the values of a level, after its latest key; or NULL.
static const SchemaKey *key_within(const SchemaKey *container, const Nesting *level)
{
    if (!container->object) return container->item;
    const size_t id = schema_find_key(container->object, level->key, NO_KEY);
    return id == NO_KEY ? NULL : &container->object->keys[id];
}

// What describes the innermost level; NULL if the schema has no such object or array there.
static const SchemaKey *container_of(const JsonSchema *schema, const Context *context)
{
    if (context->depth == 0 || context->depth > LIMIT_JSON_NESTING) return NULL;
    const SchemaKey *key = &schema->root;
    for (size_t i = 0; key && i + 1 < context->depth; i++)
        key = key_within(key, &context->levels[i]);
    const bool is_object = context->levels[context->depth - 1].is_object;
    return key && is_object == (key->type >= TYPE_MAP) ? key : NULL;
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
static void add_string(Completions *completions, CompletionKind kind, Str name, const char *detail)
{
    for (size_t i = 0; i < name.length; i++) {
        if ((unsigned char)name.start[i] < ' ' || strchr("\"\\", name.start[i])) return;
    }
    add_completion(completions, kind, name, detail);
}

static void add_keys(Completions *completions, const JsonSubject *subject,
                     const SchemaObject *object)
{
    const Str rest =
        str_between(str_end(completions->replaced), str_end(completions->cursor.source->text));
    if (*completions->after != '\0' && !str_starts_with(str_trim(rest), STR(":")))
        completions->after = "\": ";
    for (size_t id = 0; id < object->key_count; id++) {
        const SchemaKey *key = &object->keys[id];
        if (!object_has_key(object, key) || !key_is_read(key, subject->block.version)) continue;
        const JsonValue *present =
            subject->block.object == object ? subject->block.members[id] : NULL;
        if (!present || present == subject->member)
            add_completion(completions, COMPLETION_KEY, str_from(key->name), key->description);
    }
}

static void add_files(Completions *completions, NameSource source)
{
    Cursor wide;
    if (!cursor_start(&wide, completions->request, true)) return;
    Project *project = wide.project;
    const Folder *folder = files_folder(&project->files, path_folder(str_from(wide.unit->path)));
    Server server = server_describe(wide.unit, folder, &project->server_folders);
    const NameSet *files = server_names(&server, source);
    for (size_t i = 0; i < files->names.count; i++)
        add_string(completions, COMPLETION_FILE, files->names.items[i], NULL);
    server_free(&server);
    cursor_free(&wide);
}

static void add_values(Completions *completions, const JsonSubject *subject, const SchemaKey *key)
{
    for (size_t i = 0; key->names && key->names->names[i]; i++)
        add_completion(completions, COMPLETION_NAME, str_from(key->names->names[i]), NULL);
    if (key->source == FROM_FACTIONS) {
        const Settings *settings = completions->cursor.unit->settings;
        for (size_t i = 0; i < settings->factions.count; i++)
            add_string(completions, COMPLETION_NAME, settings->factions.items[i],
                       "from muster.conf");
    } else if (key->source != FROM_NOWHERE) {
        add_files(completions, key->source);
    }
    const SchemaHooks *hooks = &subject->schema->hooks;
    if (!hooks->own_names) return;
    const OwnNames own = hooks->own_names(completions->cursor.arena, subject->document, key);
    for (size_t i = 0; i < own.count; i++)
        add_string(completions, COMPLETION_NAME, own.items[i], NULL);
}

void complete_json(Completions *completions)
{
    const Cursor *cursor = &completions->cursor;
    const JsonSubject subject = json_subject_at(cursor);
    if (!subject.schema) return;
    const Context context =
        context_after(str_between(cursor->source->text.start, completions->replaced.start));
    const SchemaKey *container = container_of(file_kinds[cursor->unit->kind].schema, &context);
    const bool is_before_string = !context.open_quote && *completions->replaced.start == '"';
    if (!container || is_before_string) return;

    // In an array, an item stands where an object would have a key.
    const Nesting *innermost = &context.levels[context.depth - 1];
    const SchemaKey *key = key_within(container, innermost);
    if (container->object && innermost->awaited == AWAITS_KEY) {
        fit_to_string(completions, context.open_quote, false);
        add_keys(completions, &subject, container->object);
    } else if (key && innermost->awaited == (innermost->is_object ? AWAITS_VALUE : AWAITS_KEY)) {
        fit_to_string(completions, context.open_quote,
                      key->names && key->names->matching == NAMES_FLAGS);
        add_values(completions, &subject, key);
    }
}
