#include "project/servers.h"

#include "base/path.h"
#include "parser/config/read.h"

#define SERVER_CONFIG STR("serverDZ.cfg")

// Settings stand in mpmissions/MISSION/expansion/settings.
enum { DEPTH_BELOW_SERVER = 4 };

// The mod writes each of these at start if it is not there.
static const char *const stock_loadouts[] = {"BanditLoadout",
                                             "EastLoadout",
                                             "FireFighterLoadout",
                                             "GorkaLoadout",
                                             "HumanLoadout",
                                             "NBCLoadout",
                                             "PlayerFemaleSuitLoadout",
                                             "PlayerMaleSuitLoadout",
                                             "PlayerSurvivorLoadout",
                                             "PoliceLoadout",
                                             "SurvivorLoadout",
                                             "TTSKOLoadout",
                                             "WestLoadout",
                                             "YeetBrigadeLoadout",
                                             "YellowKingLoadout"};

static bool is_named(const Folder *folder, const char *name)
{
    return str_is(path_name(str_from(folder->path)), name);
}

bool is_server_folder(const Folder *folder)
{
    return is_named(folder, "Loadouts") || is_named(folder, "LootDrops") ||
           folder_entry(folder, SERVER_CONFIG);
}

static void add_name(Arena *arena, NameSet *set, Str name)
{
    char *spelling = map_get(&set->spellings, name) ? NULL : arena_string(arena, name);
    if (!spelling) return;
    map_put(&set->spellings, str_from(spelling), spelling);
    VEC_PUSH(arena->memory, &set->names, str_from(spelling));
}

static void add_json_files(Arena *arena, NameSet *set, const Folder *folder)
{
    const Str extension = STR(".json");
    for (size_t i = 0; i < folder->listing.count; i++) {
        const Str name = str_from(folder->listing.entries[i].name);
        if (str_ends_with_nocase(name, extension))
            add_name(arena, set, (Str){name.start, name.length - extension.length});
    }
}

// The file is in the syntax of class configs. Its mistakes are not ours to report.
static int32_t slots_in(const Unit *unit, const Folder *folder)
{
    Files *files = unit->includes.mounts->files;
    const OsEntry *entry = folder_entry(folder, SERVER_CONFIG);
    const char *path =
        entry ? path_join(files->arena, str_from(folder->path), str_from(entry->name)) : NULL;
    const Outline *outline = path ? files_outline(files, path) : NULL;
    if (!outline) return 0;

    Arena scratch = {.memory = files->arena->memory};
    Diagnostics unheard = {.arena = &scratch};
    const CfgFile *file = cfg_read_text(
        &scratch, outline, &(PreprocessorOptions){.includer = &unit->includer}, &unheard);
    const CfgEntry *players = file ? cfg_own_entry(&file->root, "maxPlayers") : NULL;
    const bool is_scalar = players && cfg_has_value(players) && !cfg_is_array(players);
    const CfgScalar slots = is_scalar ? cfg_scalar(&players->value) : (CfgScalar){0};
    diagnostics_free(&unheard);
    arena_free(&scratch);
    return slots.type == CFG_INTEGER && slots.integer > 0 && slots.integer <= INT32_MAX
               ? (int32_t)slots.integer
               : 0;
}

// The folder that holds mpmissions, or NULL if the settings do not stand in their usual place.
static const Folder *server_root(Files *files, const Folder *folder)
{
    for (int depth = 0; folder && depth < DEPTH_BELOW_SERVER; depth++)
        folder = files_parent(files, folder);
    return folder && folder_entry(folder, STR("mpmissions")) ? folder : NULL;
}

// A tree may hold several servers, and one must not be judged by another's files.
static bool belongs_to(Arena *arena, const Folder *folder, const Folder *root)
{
    const char *path = root ? os_real_path(arena, folder->path) : NULL;
    const char *root_path = path ? os_real_path(arena, root->path) : NULL;
    return !root || (root_path && path_within(str_from(path), str_from(root_path), NULL));
}

Server server_describe(const Unit *unit, const Folder *folder, const ServerFolders *seen)
{
    Files *files = unit->includes.mounts->files;
    const Settings *settings = unit->settings;
    Arena *arena = files->arena;
    const NameSet empty = {.spellings = {arena->memory, .ignores_case = true}};
    const Folder *root = server_root(files, folder);
    Server server = {root ? slots_in(unit, root) : 0, empty, empty, empty};
    for (size_t i = 0; i < seen->count; i++) {
        const Folder *other = seen->items[i];
        if (!belongs_to(arena, other, root)) continue;
        if (is_named(other, "Loadouts")) add_json_files(arena, &server.loadouts, other);
        if (is_named(other, "LootDrops")) add_json_files(arena, &server.loot_drops, other);
        const int32_t slots = slots_in(unit, other);
        if (slots > server.slots) server.slots = slots;
    }
    for (size_t i = 0; server.loadouts.names.count > 0 && i < COUNT_OF(stock_loadouts); i++)
        add_name(arena, &server.loadouts, str_from(stock_loadouts[i]));
    for (size_t i = 0; i < settings->factions.count; i++)
        add_name(arena, &server.factions, settings->factions.items[i]);
    if (settings->slots > 0) server.slots = settings->slots;
    return server;
}

void server_free(Server *server)
{
    NameSet *sets[] = {&server->factions, &server->loadouts, &server->loot_drops};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        VEC_FREE(sets[i]->spellings.memory, &sets[i]->names);
        map_free(&sets[i]->spellings);
    }
}
