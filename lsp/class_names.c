#include "lsp/class_names.h"

#include "base/limits.h"

static const ClassReference *row_at(const Str *path, size_t length)
{
    if (length == 0) return NULL;
    ReferenceRows rows;
    references_under(path[0], &rows);
    return reference_at(&rows, path, length);
}

static bool lists_bones(const Str *path, size_t length)
{
    return length == 3 && str_is(path[0], "CfgSkeletons") && str_is(path[2], "skeletonBones");
}

// Definitions

typedef struct {
    Str names[LIMIT_NESTING + 1];
    size_t length;
} Path;

static void add_names(Path *path, const Class *class)
{
    if (!class->outer) return;
    add_names(path, class->outer);
    if (path->length < LIMIT_NESTING) path->names[path->length++] = class_name(class);
}

static void find_path(const ConfigSubject *subject, Path *path)
{
    path->length = 0;
    add_names(path, subject->holder);
    path->names[path->length++] = cfg_name(subject->entry);
}

static bool is_on_text(const ConfigSubject *subject)
{
    return subject->entry && subject->part == ON_VALUE && cfg_is_text(subject->value);
}

static bool is_on_species(const ConfigSubject *subject)
{
    if (!subject->entry || subject->part != ON_NAME || !subject->class) return false;
    const Class *ring = subject->holder->outer;
    return ring && ring->outer && str_is(class_name(subject->holder), "Species") &&
           str_is(class_name(ring->outer), "AmbientA3");
}

void classes_named_by(Memory *memory, const ConfigSubject *subject, ClassList *found)
{
    ClassList roots = {0};
    Str name = {0};
    if (is_on_species(subject)) {
        name = cfg_name(subject->entry);
        reference_roots(memory, subject->tree, "CfgVehicles CfgNonAIVehicles", &roots);
    } else if (is_on_text(subject)) {
        Path path;
        find_path(subject, &path);
        const ClassReference *row = row_at(path.names, path.length);
        name = cfg_text(subject->value);
        if (row) reference_roots(memory, subject->tree, row->roots, &roots);
        if (row && row->reach == REACH_MEMBER) VEC_PUSH(memory, &roots, subject->holder);
    }
    for (size_t i = 0; i < roots.count; i++) {
        const Class *class = class_find(roots.items[i], name).class;
        if (class) VEC_PUSH(memory, found, class);
    }
    VEC_FREE(memory, &roots);
}

Str bone_named_by(Memory *memory, const ConfigSubject *subject)
{
    Str place = {0};
    if (!is_on_text(subject)) return place;
    Path path;
    find_path(subject, &path);
    BoneList bones = {0};
    if (lists_bones(path.names, path.length)) skeleton_bones(memory, subject->holder, &bones);
    for (size_t i = 0; i < bones.count && place.length == 0; i++) {
        if (str_equal_nocase(cfg_text(bones.items[i]), cfg_text(subject->value)))
            place = cfg_spelling(bones.items[i]);
    }
    VEC_FREE(memory, &bones);
    return place;
}

// Completion

typedef struct {
    Completions *completions;
    const ClassReference *row; // NULL for bones
    const Str *path;
    size_t length;
    Map offered;
} Offer;

static void offer_once(Offer *offer, Str name, const Class *root)
{
    if (map_get(&offer->offered, name)) return;
    map_put(&offer->offered, name, offer);
    add_completion(offer->completions, COMPLETION_NAME, name,
                   arena_string(offer->completions->cursor.arena, class_name(root)));
}

static void offer_members(Offer *offer, const Class *root)
{
    Memory *memory = offer->offered.memory;
    FoundList members = {0};
    class_collect(memory, root, &members);
    for (size_t i = 0; i < members.count; i++) {
        if (members.items[i].class) offer_once(offer, cfg_name(members.items[i].entry), root);
    }
    VEC_FREE(memory, &members);
}

static void offer_from(Offer *offer, const ClassTree *tree)
{
    if (!tree) return;
    Memory *memory = offer->offered.memory;
    const Class *holder = &tree->root;
    for (size_t i = 0; i + 1 < offer->length; i++)
        holder = class_find(holder, offer->path[i]).class;
    if (!offer->row) {
        BoneList bones = {0};
        skeleton_bones(memory, holder, &bones);
        for (size_t i = 0; i < bones.count; i++)
            offer_once(offer, cfg_text(bones.items[i]), holder);
        VEC_FREE(memory, &bones);
    } else if (offer->row->reach == REACH_MEMBER) {
        offer_members(offer, holder);
    } else {
        ClassList roots = {0};
        reference_roots(memory, tree, offer->row->roots, &roots);
        for (size_t i = 0; i < roots.count; i++) offer_members(offer, roots.items[i]);
        VEC_FREE(memory, &roots);
    }
}

// Whether a string or a macro's call is open at the cursor, so that a name needs no quotes.
static bool is_enclosed(const Cursor *cursor)
{
    bool is_quoted = false;
    ptrdiff_t open = 0;
    for (const char *c = cursor->at; c > cursor->source->text.start && c[-1] != '\n'; c--) {
        is_quoted ^= c[-1] == '"';
        open += (c[-1] == '(') - (c[-1] == ')');
    }
    return is_quoted || open > 0;
}

// Half-typed text may keep its addon out of the merge, so the config's own tree is read too.
void complete_class_names(Completions *completions, const Str *path, size_t length)
{
    const Cursor *cursor = &completions->cursor;
    Offer offer = {.completions = completions,
                   .row = row_at(path, length),
                   .path = path,
                   .length = length,
                   .offered = {.memory = cursor->arena->memory, .ignores_case = true}};
    if (!offer.row && !lists_bones(path, length)) return;
    if (!is_enclosed(cursor)) completions->before = completions->after = "\"";
    offer_from(&offer, cursor->assembly ? cursor->assembly->tree : NULL);
    offer_from(&offer, cursor->unit->config.tree);
    if (cursor->unit->kind == KIND_ADDON) {
        const Request *request = completions->request;
        const Project *mod = workspace_project(request->workspace, request->document, true);
        if (mod && mod->main) offer_from(&offer, mod->main->tree);
    }
    map_free(&offer.offered);
}
