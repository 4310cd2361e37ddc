// Works out an addon's prefix where no prefix file gives it, as in most DayZ mods and terrains.
//
// The evidence is the config's own paths. If the end of one leads to a file from the config's
// folder or from one above it, then its start is a candidate for that folder's prefix. A candidate
// holds if it ends in the name of the folder or of the addon, or else if most paths under it lead
// to files. Where no path leads to a file, only those names count.
#include "project/configs/references.h"

#include "base/path.h"
#include "base/unicode.h"

enum { MOST_LEVELS = 8, MOST_CANDIDATES = 16, MOST_NAMES = 16, FEWEST_HITS = 2 };

typedef struct {
    Str prefix;
    SearchedFolder *folder; // NULL for no candidate
    bool is_named;
    size_t hits;
} Candidate;

typedef struct {
    Mounts *mounts;
    SearchedFolder *home;
    Str names[MOST_NAMES]; // from CfgPatches and CfgMods
    size_t name_count;
    Candidate candidates[MOST_CANDIDATES];
    size_t candidate_count;
} Inference;

static void add_name(Inference *in, Str name)
{
    if (in->name_count < MOST_NAMES) in->names[in->name_count++] = name;
}

static void add_names(Inference *in, const CfgBody *group)
{
    for (size_t i = 0; group && i < group->count; i++) {
        const CfgEntry *entry = &group->entries[i];
        if (entry->kind != CFG_CLASS) continue;
        add_name(in, cfg_name(entry));
        const CfgEntry *dir = cfg_own_entry(entry->body, "dir");
        if (dir && cfg_has_value(dir) && cfg_is_text(&dir->value))
            add_name(in, path_name(cfg_text(&dir->value)));
    }
}

// With `may_be_tag`, "reed" counts for an addon named reed_boats.
static bool is_addon_name(const Inference *in, Str part, bool may_be_tag)
{
    for (size_t i = 0; i < in->name_count; i++) {
        Str name = in->names[i];
        if (str_equal_nocase(part, name) ||
            (may_be_tag && str_equal_nocase(part, str_cut(&name, '_'))))
            return true;
    }
    return false;
}

static bool is_folder_name(const SearchedFolder *folder, Str part)
{
    return unicode_equal_nocase(part, folder->name) && !is_common_folder_name(part);
}

// The path from its first name on. Empty if it tells nothing about the mod's own prefix.
static Str usable_path(const Reference *reference)
{
    Str rest = reference->target;
    if (reference->kind == REFERENCE_STRING || is_stock_path(rest)) return STR("");
    const Str first = path_next_component(&rest);
    return is_common_folder_name(first) ? STR("") : str_between(first.start, str_end(rest));
}

static bool lies_under(Str prefix, Str path)
{
    return mount_strip_prefix(prefix, &path);
}

// Of the ways that the path leads to a file, that from the highest folder; a named one first.
static Candidate candidate_for(const Inference *in, const Reference *reference, Str path)
{
    const bool is_exact = reference_extension(path).length > 0 || !reference->implied;
    Candidate best = {0};
    SearchedFolder *folder = in->home;
    for (size_t level = 0; folder && level < MOST_LEVELS; level++, folder = folder->parent) {
        Str rest = path;
        for (Str part = path_next_component(&rest); rest.length > 1;
             part = path_next_component(&rest)) {
            if (!path_descend(in->mounts->files, folder->folder, rest,
                              is_exact ? "" : reference->implied, true)
                     .entry)
                continue;
            const bool is_named = is_folder_name(folder, part) || is_addon_name(in, part, true);
            if (is_named || !best.is_named) {
                best = (Candidate){.prefix = str_between(path.start, str_end(part)),
                                   .folder = folder,
                                   .is_named = is_named,
                                   .hits = 1};
            }
            break;
        }
    }
    return best;
}

static void consider(Inference *in, const Reference *reference)
{
    const Str path = usable_path(reference);
    for (size_t i = 0; i < in->candidate_count; i++) {
        if (in->candidates[i].is_named && lies_under(in->candidates[i].prefix, path)) return;
    }
    const Candidate found = candidate_for(in, reference, path);
    if (!found.folder) return;
    for (size_t i = 0; i < in->candidate_count; i++) {
        Candidate *known = &in->candidates[i];
        if (known->folder != found.folder || !unicode_equal_nocase(known->prefix, found.prefix))
            continue;
        known->hits++;
        return;
    }
    if (in->candidate_count < MOST_CANDIDATES) in->candidates[in->candidate_count++] = found;
}

static bool is_borne_out(const Candidate *candidate, const References *references)
{
    size_t paths = 0;
    for (size_t i = 0; i < references->count; i++)
        paths += lies_under(candidate->prefix, usable_path(&references->items[i]));
    return candidate->hits >= FEWEST_HITS && 2 * candidate->hits >= paths;
}

// Only a folder that is inside no addon is packed under its own name.
static bool is_outermost(const SearchedFolder *folder)
{
    return !folder->parent || !folder->parent->is_in_addon;
}

static Candidate candidate_by_name(const Inference *in, Str path)
{
    Str rest = path;
    const Str first = path_next_component(&rest);
    if (rest.length == 0) return (Candidate){0};
    SearchedFolder *folder = in->home;
    for (size_t level = 0; folder && level < MOST_LEVELS; level++, folder = folder->parent) {
        if (is_folder_name(folder, first) && is_outermost(folder))
            return (Candidate){.prefix = first, .folder = folder};
    }
    if (!is_outermost(in->home) || is_common_folder_name(in->home->name)) return (Candidate){0};
    for (Str part = first; rest.length > 0; part = path_next_component(&rest)) {
        if (is_addon_name(in, part, false) &&
            (part.start == first.start || is_folder_name(in->home, part)))
            return (Candidate){.prefix = str_between(path.start, str_end(part)),
                               .folder = in->home};
    }
    return (Candidate){0};
}

static bool adopt(const Inference *in, Candidate candidate)
{
    if (candidate.folder) mounts_infer(in->mounts, candidate.folder, candidate.prefix);
    return candidate.folder != NULL;
}

void infer_prefixes(Project *project, const Unit *unit, const References *references)
{
    Inference in = {.mounts = &project->mounts, .home = unit_searched_folder(project, unit)};
    if (!in.home) return;
    add_names(&in, cfg_own_class(&unit->config.file->root, "CfgPatches"));
    add_names(&in, cfg_own_class(&unit->config.file->root, "CfgMods"));
    for (size_t i = 0; i < references->count; i++) consider(&in, &references->items[i]);

    bool is_settled = false;
    for (size_t i = 0; i < in.candidate_count; i++) {
        if (in.candidates[i].is_named) is_settled |= adopt(&in, in.candidates[i]);
    }
    for (size_t i = 0; !is_settled && unit_is_addon(unit) && i < in.candidate_count; i++) {
        if (is_borne_out(&in.candidates[i], references)) is_settled = adopt(&in, in.candidates[i]);
    }
    for (size_t i = 0; !is_settled && i < references->count; i++)
        is_settled = adopt(&in, candidate_by_name(&in, usable_path(&references->items[i])));
}
