// bspc's switches are whole words after one dash, in any letter case and any order. Each is
// rewritten as an option of `muster aas`, dropped, or refused with what to do instead.
#include "cli/bspc.h"

#include "base/path.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/typed_paths.h"

typedef struct {
    const char *name;
    const char *option; // ours that does the same; or NULL
    bool takes_value;
    const char *remark;  // said before going on; or NULL
    const char *refusal; // fit to follow its name; or NULL
} Switch;

#define NOT_OURS "is not muster's job; keep bspc for that"
#define NEEDLESS_STEP "is a step that can be left out: -bsp2aas writes a file that is "

// A switch with only a name changes nothing: either muster always does that, or it tunes a stage
// that only bspc has. The files after -bsp2aas and -reach are operands.
static const Switch switches[] = {
    {.name = "-bsp2aas"},
    {.name = "-forcesidesvisible"},
    {.name = "-optimize"},
    {.name = "-breadthfirst"},
    {.name = "-freetree"},
    {.name = "-nobrushmerge"},
    {.name = "-nocsg"},
    {.name = "-noliquids"},
    {.name = "-noverbose"},
    {.name = "-grapplereach", .option = "--grapple"},
    {.name = "-threads", .option = "--threads", .takes_value = true},
    {.name = "-output", .option = "--output", .takes_value = true},
    {.name = "-reach",
     .remark = "-reach builds the areas again too; to take them from a simplified twin, add "
               "--geometry TWIN.bsp"},
    {.name = "-cluster", .refusal = NEEDLESS_STEP "clustered"},
    {.name = "-aasopt", .refusal = NEEDLESS_STEP "optimised"},
    {.name = "-aasinfo", .refusal = "is 'muster inspect FILE' here"},
    {.name = "-aasall", .refusal = "is 'muster aas FOLDER' here"},
    {.name = "-cfg",
     .refusal = "sets another player's size and physics, and muster has only those of Quake 3"},
    {.name = "-capsule",
     .refusal = "makes the player a capsule, and muster has only Quake 3's box"},
    {.name = "-bsp2map", .refusal = NOT_OURS},
    {.name = "-bsp2map220", .refusal = NOT_OURS},
    {.name = "-entlist", .refusal = NOT_OURS},
    {.name = "-texinfo", .refusal = NOT_OURS},
};

static const Switch *switch_named(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (str_is(str_from(word), switches[i].name)) return &switches[i];
    }
    return NULL;
}

// NetRadiant's are called mbspc.exe and mbspc.x86_64.
bool is_bspc_name(const char *program)
{
    const Str name = str_leading_word(path_name(str_from(program)));
    return str_is(name, "bspc") || str_is(name, "mbspc");
}

bool is_bspc_call(char *const *words, size_t count)
{
    for (size_t i = 0; i < count && words[0][0] == '-'; i++) {
        if (switch_named(words[i])) return true;
    }
    return false;
}

typedef struct {
    const Arguments *arguments;
    char *const *words;
    size_t count, next;
    char **rewritten; // there are never more than `count`
    size_t rewritten_count;
} Rewriter;

// NULL is allowed, for when memory has run out.
static void put(Rewriter *r, const char *word)
{
    char *copy = word ? arena_string(r->arguments->arena, str_from(word)) : NULL;
    if (copy) r->rewritten[r->rewritten_count++] = copy;
}

static bool rewrite_switch(Rewriter *r, const Switch *found)
{
    if (found->refusal) return reject(r->arguments, "bspc's %s %s", found->name, found->refusal);
    if (found->remark) complain("%s", found->remark);
    if (!found->takes_value) {
        if (found->option) put(r, found->option);
        return true;
    }
    if (r->next == r->count || switch_named(r->words[r->next]))
        return reject(r->arguments, "'%s' needs a value", found->name);
    const char *value = r->words[r->next++];
    // A batch file leaves that for a variable that is not set, and bspc then uses its default.
    if (*value == '\0') return true;
    // The slash says that it is a folder, even if it is not there yet.
    Arena *arena = r->arguments->arena;
    if (strcmp(found->name, "-output") == 0)
        value = arena_format(arena, "%s/", typed_path(arena, value));
    put(r, found->option);
    put(r, value);
    return true;
}

// Whether the word is one of our own options, whose value is the next word.
static bool awaits_value(const Command *command, const char *word)
{
    for (const Option *const *each = command->options; word[0] == '-' && *each; each++) {
        const Option *option = *each;
        const bool is_short = word[1] != '\0' && word[1] == option->letter && word[2] == '\0';
        if (is_short || (word[1] == '-' && strcmp(word + 2, option->name) == 0))
            return option->value_name != NULL;
    }
    return false;
}

// "-oa.aas" is -o with its value, but a misspelt -optimize must not pass for that.
static bool looks_like_switch(Str word)
{
    return word.length > 2 && word.start[0] == '-' &&
           str_leading_word(str_skip(word, 1)).length == word.length - 1;
}

static bool reject_unknown(const Arguments *arguments, const char *word)
{
    Suggestion suggestion = {.typed = str_from(word)};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        suggest_consider(&suggestion, str_from(switches[i].name));
    for (const Option *const *option = arguments->command->options; *option; option++) {
        const char *own = arena_format(arguments->arena, "--%s", (*option)->name);
        if (own && !switch_named(own + 1)) suggest_consider(&suggestion, str_from(own));
    }
    return reject(arguments, "there is no option '%s'%s", word,
                  did_you_mean(arguments->arena, "", suggestion.best));
}

static bool rewrite_word(Rewriter *r)
{
    const char *word = r->words[r->next++];
    const Switch *found = switch_named(word);
    if (found) return rewrite_switch(r, found);
    if (looks_like_switch(str_from(word))) return reject_unknown(r->arguments, word);
    put(r, word);
    if (r->next < r->count && awaits_value(r->arguments->command, word))
        put(r, r->words[r->next++]);
    return true;
}

bool bspc_arguments_parse(Arguments *arguments, char *const *words, size_t count)
{
    Rewriter r = {.arguments = arguments,
                  .words = words,
                  .count = count,
                  .rewritten = ARENA_ARRAY(arguments->arena, char *, count + 1)};
    if (!r.rewritten) return false;
    while (r.next < count && strcmp(words[r.next], "--") != 0) {
        if (!rewrite_word(&r)) return false;
    }
    while (r.next < count) put(&r, words[r.next++]);
    return !arguments->arena->memory->exhausted &&
           arguments_parse(arguments, r.rewritten, r.rewritten_count);
}
