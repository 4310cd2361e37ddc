#include "project/dayz/servers.h"

#include "base/path.h"
#include "base/unicode.h"
#include "parser/config/read.h"

#define SERVER_CONFIG STR("serverDZ.cfg")

enum {
    DEPTH_BELOW_SERVER = 4,   // of mpmissions/MISSION/expansion/settings
    DEEPEST_BELOW_SERVER = 6, // PROFILES/NAME/ExpansionMod/Quests/Objectives/TYPE
};

// The mod writes each of these at start if it is not there.
static const char *const stock_loadouts[] = {"BanditLoadout",
                                             "EastLoadout",
                                             "FireFighterLoadout",
                                             "FreshSpawnLoadout",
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

static void add_json_files(Arena *arena, NameSet *set, const Folder *folder)
{
    const Str extension = STR(".json");
    const OsListing listing = folder_scan(folder);
    for (size_t i = 0; i < listing.count; i++) {
        const Str name = str_from(listing.entries[i].name);
        if (str_ends_with_nocase(name, extension))
            name_set_add(set, arena, (Str){name.start, name.length - extension.length});
    }
}

// What a serverDZ.cfg says. A value that it lacks is 0 or empty.
typedef struct {
    int32_t slots;
    Str mission;
} ServerConfig;

// NULL unless the body has one of that name, with a single value.
static const CfgValue *scalar_in(const CfgBody *body, const char *name)
{
    const CfgEntry *entry = body ? cfg_own_entry(body, name) : NULL;
    return entry && cfg_has_value(entry) && !cfg_is_array(entry) ? &entry->value : NULL;
}

static ServerConfig config_of(Arena *arena, const CfgBody *root)
{
    ServerConfig config = {.mission = STR("")};
    const CfgValue *players = scalar_in(root, "maxPlayers");
    const CfgScalar slots = players ? cfg_scalar(players) : (CfgScalar){0};
    if (slots.type == CFG_INTEGER && slots.integer > 0 && slots.integer <= INT32_MAX)
        config.slots = (int32_t)slots.integer;

    const CfgBody *missions = cfg_own_class(root, "Missions");
    const CfgBody *live = cfg_own_class(missions, "DayZ");
    if (missions && missions->count == 1 && missions->entries->kind == CFG_CLASS)
        live = missions->entries->body;
    const CfgValue *template = scalar_in(live, "template");
    const char *mission = template && cfg_is_text(template)
                              ? arena_string(arena, path_name(cfg_text(template)))
                              : NULL;
    if (mission) config.mission = str_from(mission);
    return config;
}

// The file is in the syntax of class configs. Its mistakes are not ours to report.
static ServerConfig config_in(const Unit *unit, const Folder *folder)
{
    ServerConfig config = {.mission = STR("")};
    Files *files = unit->includes.mounts->files;
    const OsEntry *entry = folder ? folder_entry(folder, SERVER_CONFIG) : NULL;
    const char *path =
        entry ? path_join(files->arena, str_from(folder->path), str_from(entry->name)) : NULL;
    const Outline *outline = path ? files_outline(files, path) : NULL;
    if (!outline) return config;

    Arena scratch = {.memory = files->arena->memory};
    Diagnostics ignored = {.arena = &scratch};
    const CfgFile *file = cfg_read_text(
        &scratch, outline, &(PreprocessorOptions){.includer = &unit->includer}, &ignored);
    if (file) config = config_of(files->arena, &file->root);
    diagnostics_free(&ignored);
    arena_free(&scratch);
    return config;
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

Str server_home(Files *files, const Folder *folder)
{
    const char *real = os_real_path(files->arena, folder->path);
    Str path = str_from(real ? real : "");
    for (int depth = 0; real && depth < DEEPEST_BELOW_SERVER; depth++) {
        path = path_folder(path);
        const Folder *above = files_folder(files, path);
        if (above && folder_entry(above, STR("mpmissions"))) return path;
    }
    return STR("");
}

// The ExpansionMod folder that a folder is in, or NULL.
static const Folder *profile_around(Files *files, const Folder *folder)
{
    const char *real = os_real_path(files->arena, folder->path);
    Str path = str_from(real ? real : "");
    for (int depth = 0; real && depth < DEPTH_BELOW_SERVER; depth++, path = path_folder(path)) {
        if (str_is(path_name(path), "ExpansionMod")) return files_folder(files, path);
    }
    return NULL;
}

static void describe_profile(Server *server, Files *files, const Folder *profile)
{
    const Folder *loadouts = files_child(files, profile, STR("Loadouts"));
    const Folder *ai = files_child(files, profile, STR("AI"));
    const Folder *loot_drops = ai ? files_child(files, ai, STR("LootDrops")) : NULL;
    if (loadouts) add_json_files(files->arena, &server->loadouts, loadouts);
    if (loot_drops) add_json_files(files->arena, &server->loot_drops, loot_drops);
}

static void describe_tree(Server *server, const Unit *unit, const Folder *folder,
                          const ServerFolders *seen)
{
    Files *files = unit->includes.mounts->files;
    Arena *arena = files->arena;
    const Folder *root = server_root(files, folder);
    server->slots = config_in(unit, root).slots;
    for (size_t i = 0; i < seen->count; i++) {
        const Folder *other = seen->items[i];
        if (!belongs_to(arena, other, root)) continue;
        if (is_named(other, "Loadouts")) add_json_files(arena, &server->loadouts, other);
        if (is_named(other, "LootDrops")) add_json_files(arena, &server->loot_drops, other);
        const int32_t slots = config_in(unit, other).slots;
        if (slots > server->slots) server->slots = slots;
    }
}

Server server_describe(const Unit *unit, const Folder *folder, const ServerFolders *seen)
{
    Files *files = unit->includes.mounts->files;
    const Settings *settings = unit->settings;
    Arena *arena = files->arena;
    const NameSet empty = {.spellings.memory = arena->memory};
    Server server = {.factions = empty, .loadouts = empty, .loot_drops = empty};
    const Folder *profile = unit->type == UNIT_PATROLS ? NULL : profile_around(files, folder);
    if (profile) {
        describe_profile(&server, files, profile);
    } else {
        describe_tree(&server, unit, folder, seen);
    }
    for (size_t i = 0; server.loadouts.names.count > 0 && i < COUNT_OF(stock_loadouts); i++)
        name_set_add(&server.loadouts, arena, str_from(stock_loadouts[i]));
    for (size_t i = 0; i < settings->factions.count; i++)
        name_set_add(&server.factions, arena, settings->factions.items[i]);
    if (settings->slots > 0) server.slots = settings->slots;
    return server;
}

// The one beside mpmissions decides. Others in the server's tree count only if they all agree.
static Str live_mission(const Unit *unit, const Folder *root, const ServerFolders *seen)
{
    Str live = config_in(unit, root).mission;
    if (live.length > 0) return live;
    for (size_t i = 0; i < seen->count; i++) {
        if (!belongs_to(unit->includes.mounts->files->arena, seen->items[i], root)) continue;
        const Str named = config_in(unit, seen->items[i]).mission;
        if (named.length == 0) continue;
        if (live.length > 0 && !unicode_equal_nocase(live, named)) return STR("");
        live = named;
    }
    return live;
}

Mission server_mission(const Unit *unit, const Folder *folder, const ServerFolders *seen)
{
    Files *files = unit->includes.mounts->files;
    const char *settings = os_real_path(files->arena, folder->path);
    const Str expansion = path_folder(str_from(settings ? settings : ""));
    if (!str_is(path_name(expansion), "expansion")) return (Mission){.state = MISSION_UNKNOWN};

    const Str own = path_folder(expansion);
    Mission mission = {.parent = path_folder(own),
                       .live = live_mission(unit, server_root(files, folder), seen)};
    if (mission.live.length > 0)
        mission.state =
            unicode_equal_nocase(mission.live, path_name(own)) ? MISSION_LIVE : MISSION_DORMANT;
    return mission;
}

void server_free(Server *server)
{
    NameSet *sets[] = {&server->factions, &server->loadouts, &server->loot_drops};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        VEC_FREE(sets[i]->spellings.memory, &sets[i]->names);
        map_free(&sets[i]->spellings);
    }
}
