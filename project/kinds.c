#include "project/kinds.h"

#include <assert.h>

#include "base/path.h"
#include "compile/dayz/ai_settings.h"
#include "compile/dayz/loadouts.h"
#include "compile/dayz/patrol_file.h"
#include "compile/dayz/quests.h"
#include "parser/archive/pk3.h"
#include "parser/config/binary.h"
#include "parser/map/aas.h"
#include "parser/map/bsp.h"
#include "parser/map/map_text.h"
#include "parser/map/shaders.h"
#include "parser/terrain/heightmap.h"
#include "parser/terrain/objects.h"
#include "project/files/sniffing.h"
#include "runtime/bundle_format.h"
#include "validate/dayz/schemas.h"

enum {
    SNIFFED_BYTES = 64 << 10,
    LARGEST_SNIFFED_JSON = 64 << 20, // which is parsed whole; a larger file is known only by name
};

#define BIT(kind) (UINT64_C(1) << (kind))
static_assert(KIND_COUNT <= 64, "Kind.narrows has a bit for each kind");

static bool is_rap(Str bytes)
{
    return str_starts_with(bytes, RAP_MAGIC);
}

static bool is_pbo(Str bytes)
{
    return str_starts_with(bytes, PBO_MAGIC);
}

static bool is_pk3(Str bytes)
{
    return str_starts_with(bytes, PK3_MAGIC);
}

static bool is_bundle(Str bytes)
{
    return str_starts_with(bytes, BUNDLE_MAGIC);
}

static bool is_genuine_bsp(const Source *start)
{
    return looks_like_bsp(start->bytes);
}

static bool is_genuine_aas(const Source *start)
{
    return str_starts_with(start->bytes, AAS_MAGIC);
}

static bool is_genuine_map(const Source *start)
{
    // Reading it will report the fault. But other games have binary .map files.
    return start->fault ? !start->fault->is_binary : looks_like_map_text(start->text);
}

static bool is_genuine_shaders(const Source *start)
{
    return start->fault || looks_like_shaders(start->text);
}

static bool sniff_map(Arena *scratch, const Source *source)
{
    (void)scratch;
    return looks_like_map_text(source->text) &&
           str_find(source->text, STR("\"classname\" \"worldspawn\""));
}

static bool sniff_heightmap(Arena *scratch, const Source *source)
{
    (void)scratch;
    return looks_like_heightmap(source);
}

static bool sniff_object_list(Arena *scratch, const Source *source)
{
    (void)scratch;
    return looks_like_objects(source->text);
}

// No class config starts as JSON does, which tells for a backup or standard input.
static bool sniff_json(Arena *scratch, const Source *source)
{
    (void)scratch;
    const Str text = str_trim(source->text);
    return str_starts_with(text, STR("{")) || str_starts_with(text, STR("\""));
}

// NULL unless the text has `word` in it, which spares most files the parsing.
static const JsonValue *root_if_it_has(Arena *scratch, const Source *source, Str word)
{
    if (word.length > 0 && !str_find(source->text, word)) return NULL;
    Diagnostics ignored = {.arena = scratch};
    const JsonValue *root = json_parse(scratch, source, &ignored).root;
    diagnostics_free(&ignored);
    return root;
}

// NULL if memory ran out.
static const Source *decode_start(Arena *scratch, Str bytes, size_t most)
{
    if (bytes.length > most) bytes.length = most;
    bytes.start = arena_string(scratch, bytes);
    return bytes.start ? source_new(scratch, "", bytes) : NULL;
}

// The start of a large file nearly always tells, and spares a second parsing of the whole.
static bool sniff_patrols(Arena *scratch, const Source *source)
{
    if (!may_be_patrol_settings(source->text)) return false;
    const Source *start = source->text.length > SNIFFED_BYTES
                              ? decode_start(scratch, source->text, SNIFFED_BYTES / 8)
                              : NULL;
    return (start && has_patrol_keys(root_if_it_has(scratch, start, STR("")))) ||
           has_patrol_keys(root_if_it_has(scratch, source, STR("")));
}

static bool sniff_ai_settings(Arena *scratch, const Source *source)
{
    return has_ai_settings_keys(root_if_it_has(scratch, source, STR("Vaulting")));
}

static bool sniff_loadout(Arena *scratch, const Source *source)
{
    return has_item_keys(root_if_it_has(scratch, source, STR("Inventory")));
}

static bool sniff_loot_drop(Arena *scratch, const Source *source)
{
    const JsonValue *root = root_if_it_has(scratch, source, STR("Inventory"));
    return root && json_value_kind(root) == JSON_ARRAY && json_value_count(root) > 0 &&
           has_item_keys(json_value_child(root, 0));
}

static bool sniff_quest(Arena *scratch, const Source *source)
{
    const JsonValue *root = root_if_it_has(scratch, source, STR("ConfigVersion"));
    return schema_member(root, STR("ConfigVersion")) && schema_member(root, STR("Objectives"));
}

static bool sniff_quest_npc(Arena *scratch, const Source *source)
{
    const JsonValue *root = root_if_it_has(scratch, source, STR("NPCLoadoutFile"));
    return schema_member(root, STR("NPCLoadoutFile")) && schema_member(root, STR("ClassName"));
}

static ObjectiveType objective_type_of(Arena *scratch, const Source *source)
{
    return objective_type_in(root_if_it_has(scratch, source, STR("ObjectiveType")));
}

static bool sniff_patrol_objective(Arena *scratch, const Source *source)
{
    return objective_type_of(scratch, source) == OBJECTIVE_PATROL;
}

static bool sniff_camp_objective(Arena *scratch, const Source *source)
{
    return objective_type_of(scratch, source) == OBJECTIVE_CAMP;
}

static bool sniff_escort_objective(Arena *scratch, const Source *source)
{
    return objective_type_of(scratch, source) == OBJECTIVE_ESCORT;
}

#define SERVER_FILE .type = UNIT_JSON, .is_editable = true, .sought = SOUGHT_ON_DISK

// clang-format off
const Kind file_kinds[KIND_COUNT] = {
    [KIND_ADDON] = {
        .type = UNIT_CONFIG, .names = "config.cpp config.bin", .is_editable = true,
        .sought = SOUGHT_IN_ARCHIVES_TOO, .label = "config.cpp"},
    [KIND_MISSION] = {
        .type = UNIT_CONFIG, .names = "description.ext mission.sqm", .is_editable = true,
        .sought = SOUGHT_IN_ARCHIVES_TOO, .label = "description.ext, mission.sqm"},
    [KIND_ASSET] = {
        .type = UNIT_CONFIG, .names = "model.cfg mod.cpp", .extensions = ".rvmat", .is_editable = true,
        .sought = SOUGHT_IN_ARCHIVES_TOO, .label = "mod.cpp, model.cfg, .rvmat"},
    [KIND_CONFIG] = {.type = UNIT_CONFIG, .extensions = ".cpp .ext .sqm .cfg", .is_editable = true},
    [KIND_HEADER] = {.type = UNIT_CONFIG, .extensions = ".hpp .h .inc", .is_editable = true},
    [KIND_BINARY_CONFIG] = {.type = UNIT_CONFIG, .has_magic = is_rap, .extensions = ".bin"},
    [KIND_STRINGS] = {
        .type = UNIT_STRINGS, .names = "stringtable.xml stringtable.csv", .is_editable = true,
        .sought = SOUGHT_IN_ARCHIVES_TOO, .refusal = "a string table can only be checked"},
    [KIND_PBO] = {
        .type = UNIT_PBO, .has_magic = is_pbo, .extensions = ".pbo",
        .sought = SOUGHT_ON_DISK, .label = "PBO"},

    [KIND_JSON] = {
        .type = UNIT_JSON, .extensions = ".json", .is_editable = true,
        .narrows = BIT(KIND_UNKNOWN), .sniff = sniff_json},
    [KIND_PATROLS] = {
        .type = UNIT_PATROLS, .names = "AIPatrolSettings.json", .is_editable = true,
        .narrows = BIT(KIND_JSON) | BIT(KIND_SERVER_JSON), .sniff = sniff_patrols,
        .schema = &patrol_schema,
        .sought = SOUGHT_IN_ARCHIVES_TOO, .label = "patrol settings"},
    [KIND_LOCATIONS] = {
        .type = UNIT_JSON, .names = "AILocationSettings.json", .is_editable = true,
        .schema = &location_schema, .sought = SOUGHT_ON_DISK},
    [KIND_AI_SETTINGS] = {
        SERVER_FILE, .names = "AISettings.json", .schema = &ai_settings_schema,
        .narrows = BIT(KIND_JSON), .sniff = sniff_ai_settings, .sniffed_paths = ""},
    [KIND_LOADOUT] = {
        SERVER_FILE, .paths = LOADOUT_PATHS, .schema = &loadout_schema, .label = "loadout, quest",
        .narrows = BIT(KIND_JSON), .sniff = sniff_loadout, .sniffed_paths = "**/Loadouts/*"},
    [KIND_LOOT_DROP] = {
        SERVER_FILE, .paths = LOOT_DROP_PATHS, .schema = &loot_drop_schema,
        .narrows = BIT(KIND_JSON), .sniff = sniff_loot_drop, .sniffed_paths = "**/LootDrops/*"},
    [KIND_QUEST] = {
        SERVER_FILE, .paths = QUEST_PATHS, .schema = &quest_schema,
        .narrows = BIT(KIND_JSON), .sniff = sniff_quest, .sniffed_paths = "**/Quests/*"},
    [KIND_QUEST_NPC] = {
        SERVER_FILE, .paths = QUEST_NPC_PATHS, .schema = &quest_npc_schema,
        .narrows = BIT(KIND_JSON), .sniff = sniff_quest_npc, .sniffed_paths = "**/NPCs/*"},
    [KIND_PATROL_OBJECTIVE] = {
        SERVER_FILE, .paths = PATROL_OBJECTIVE_PATHS, .schema = &patrol_objective_schema,
        .narrows = BIT(KIND_JSON), .sniff = sniff_patrol_objective,
        .sniffed_paths = "**/AIPatrol/*"},
    [KIND_CAMP_OBJECTIVE] = {
        SERVER_FILE, .paths = CAMP_OBJECTIVE_PATHS, .schema = &camp_objective_schema,
        .narrows = BIT(KIND_JSON), .sniff = sniff_camp_objective, .sniffed_paths = "**/AICamp/*"},
    [KIND_ESCORT_OBJECTIVE] = {
        SERVER_FILE, .paths = ESCORT_OBJECTIVE_PATHS, .schema = &escort_objective_schema,
        .narrows = BIT(KIND_JSON), .sniff = sniff_escort_objective, .sniffed_paths = "**/AIVIP/*"},
    [KIND_OTHER_OBJECTIVE] = {SERVER_FILE, .paths = "**/Quests/Objectives/*/*.json"},
    [KIND_SPATIAL_SETTINGS] = {SERVER_FILE, .paths = "**/AI/Spatial/SpatialSettings.json"},
    [KIND_OTHER_SETTINGS] = {
        SERVER_FILE, .paths = "**/ExpansionMod/Settings/*.json **/expansion/settings/*.json",
        .names = "AirdropSettings.json BaseBuildingSettings.json BookSettings.json "
                 "ChatSettings.json CoreSettings.json DamageSystemSettings.json DebugSettings.json "
                 "GarageSettings.json GeneralSettings.json HardlineSettings.json LogsSettings.json "
                 "MapSettings.json MarketSettings.json MissionSettings.json "
                 "MonitoringSettings.json NameTagsSettings.json NotificationSettings.json "
                 "P2PMarketSettings.json PartySettings.json PersonalStorageSettings.json "
                 "PlayerListSettings.json QuestSettings.json RaidSettings.json "
                 "SafeZoneSettings.json SocialMediaSettings.json SpawnSettings.json "
                 "TerritorySettings.json VehicleSettings.json"},
    [KIND_SERVER_JSON] = {
        SERVER_FILE,
        .paths = "**/ExpansionMod/**/*.json **/mpmissions/*/expansion/**/*.json "
                 "**/mpmissions/*/cfg*.json **/expansion/settings/*.json "
                 "**/expansion/missions/*.json **/expansion/traderzones/*.json "
                 "**/cfggameplay.json **/cfgeffectarea.json **/cfgundergroundtriggers.json"},

    [KIND_BSP] = {
        .type = UNIT_MAP, .has_magic = has_bsp_magic, .extensions = ".bsp",
        .sought = SOUGHT_ON_DISK, .is_genuine = is_genuine_bsp},
    [KIND_AAS] = {
        .type = UNIT_MAP, .has_magic = has_aas_magic, .extensions = ".aas",
        .sought = SOUGHT_ON_DISK, .is_genuine = is_genuine_aas},
    [KIND_MAP] = {
        .type = UNIT_MAP, .extensions = ".map", .is_editable = true,
        .narrows = BIT(KIND_UNKNOWN), .sniff = sniff_map,
        .sought = SOUGHT_ON_DISK, .is_genuine = is_genuine_map, .label = "Quake 3 map"},
    [KIND_SHADERS] = {
        .type = UNIT_SHADERS, .extensions = ".shader", .is_editable = true,
        .sought = SOUGHT_ON_DISK, .is_genuine = is_genuine_shaders},
    [KIND_PK3] = {
        .type = UNIT_PK3, .has_magic = is_pk3, .extensions = ".pk3", .sought = SOUGHT_ON_DISK},

    [KIND_HEIGHTMAP] = {
        .type = UNIT_HEIGHTMAP, .extensions = ".asc .xyz .tif .tiff",
        .narrows = BIT(KIND_UNKNOWN) | BIT(KIND_TABLE), .sniff = sniff_heightmap},
    [KIND_OBJECT_LIST] = {
        .narrows = BIT(KIND_UNKNOWN) | BIT(KIND_TABLE), .sniff = sniff_object_list,
        .refusal = "an object list is named in the 'terrain' group of a scenario"},
    [KIND_TABLE] = {
        .extensions = ".csv .tsv",
        .refusal = "muster reads a table only as a heightmap, with the columns x, y and z"},
    [KIND_MASK] = {
        .extensions = ".png .bmp",
        .refusal = "a mask is named in the 'terrain' group of a scenario"},

    [KIND_SCENARIO] = {
        .type = UNIT_SCENARIO, .extensions = ".scenario", .is_editable = true,
        .sought = SOUGHT_ON_DISK, .label = "scenario"},
    [KIND_SETTINGS] = {.type = UNIT_SETTINGS, .names = "muster.conf", .is_editable = true},
    [KIND_BUNDLE] = {.type = UNIT_BUNDLE, .has_magic = is_bundle, .extensions = ".mcb"},

    [KIND_SCRIPT] = {
        .extensions = ".sqf .sqs .c", .refusal = "muster reads configs, and not scripts"},
    [KIND_UNSUPPORTED] = {
        .extensions = ".xml .paa .p3d .wrp .jpg .tga .zip",
        .refusal = "muster does not read this kind of file"},
    [KIND_UNKNOWN] = {.type = UNIT_CONFIG},
};
// clang-format on

static bool is_listed(const char *list, Str word)
{
    for (Str rest = str_from(list ? list : ""); rest.length > 0;) {
        if (str_equal_nocase(str_cut(&rest, ' '), word)) return true;
    }
    return false;
}

static Str take_last_component(Str *path)
{
    while (path->length > 0 && path_is_separator(str_end(*path)[-1])) path->length--;
    const char *end = str_end(*path);
    while (path->length > 0 && !path_is_separator(str_end(*path)[-1])) path->length--;
    return str_between(str_end(*path), end);
}

// The pattern has at most one '*'.
static bool matches_name(Str name, Str pattern)
{
    if (!str_contains(pattern, '*')) return str_equal_nocase(name, pattern);
    const Str start = str_cut(&pattern, '*');
    return str_starts_with_nocase(name, start) &&
           str_ends_with_nocase(str_skip(name, start.length), pattern);
}

// Works from the end, where most paths already differ.
static bool matches_path(Str path, Str glob)
{
    for (Str part = take_last_component(&glob); !str_equal(part, STR("**"));
         part = take_last_component(&glob)) {
        const Str name = take_last_component(&path);
        if (name.length == 0 || !matches_name(name, part)) return false;
    }
    while (glob.length > 0 && !matches_path(path, glob)) {
        const Str skipped = take_last_component(&path);
        if (skipped.length == 0 || str_equal(skipped, STR(".."))) return false;
    }
    return true;
}

static bool is_at(const char *globs, Str path)
{
    for (Str rest = str_from(globs); rest.length > 0;) {
        if (matches_path(path, str_cut(&rest, ' '))) return true;
    }
    return false;
}

FileKind kind_by_name(Str path)
{
    const Str name = path_name(path);
    Str extension = name;
    for (size_t i = 0; i < name.length; i++) {
        if (name.start[i] == '.') extension = str_skip(name, i);
    }
    const bool is_json = str_is(extension, ".json"); // nothing else is known by its place
    for (FileKind kind = 0; kind < KIND_COUNT; kind++) {
        const Kind *row = &file_kinds[kind];
        if (row->paths
                ? is_json && is_at(row->paths, path) && (!row->names || is_listed(row->names, name))
                : row->names && is_listed(row->names, name))
            return kind;
    }
    for (FileKind kind = 0; kind < KIND_COUNT; kind++) {
        if (is_listed(file_kinds[kind].extensions, extension)) return kind;
    }
    return KIND_UNKNOWN;
}

FileKind kind_by_place(Memory *memory, Str path, const char *real_folder)
{
    if (!real_folder) return kind_by_name(path);
    Buffer real = {.memory = memory};
    buffer_append(&real, str_from(real_folder));
    buffer_push(&real, '/');
    buffer_append(&real, path_name(path));
    const FileKind kind = kind_by_name(buffer_text(&real));
    buffer_free(&real);
    // A link may lead out of the server's tree.
    return kind == KIND_JSON ? kind_by_name(path) : kind;
}

// `found` is the path of a file that was only found; or NULL.
static FileKind narrow(Memory *memory, FileKind kind, Str bytes, const char *found)
{
    Arena scratch = {.memory = memory};
    const Source *source = NULL;
    for (FileKind narrower = 0; narrower < KIND_COUNT; narrower++) {
        if (!(file_kinds[narrower].narrows & BIT(kind))) continue;
        const char *paths = file_kinds[narrower].sniffed_paths;
        if (found && paths && !is_at(paths, str_from(found))) continue;
        const bool is_json = file_kinds[kind].type == UNIT_JSON;
        if (is_json && bytes.length > LARGEST_SNIFFED_JSON) break;
        if (!source) source = decode_start(&scratch, bytes, is_json ? SIZE_MAX : SNIFFED_BYTES);
        if (!source || !file_kinds[narrower].sniff(&scratch, source)) continue;
        kind = narrower;
        source = NULL;
    }
    arena_free(&scratch);
    return kind;
}

// A look at a file's bytes that the file provider does not keep.
typedef struct {
    Str bytes; // empty if it cannot be read
    bool is_readable, is_mapped;
} Peek;

static Peek peek(const Files *files, const char *path, FileKind by_name)
{
    const bool may_be_json = file_kinds[by_name].type == UNIT_JSON || by_name == KIND_UNKNOWN;
    const size_t most = may_be_json ? LARGEST_SNIFFED_JSON + 1 : SNIFFED_BYTES;
    const File *known = map_get(&files->files, str_from(path));
    if (known && known->source) return (Peek){.bytes = known->source->bytes, .is_readable = true};
    Str bytes;
    if (os_map_file(path, most, &bytes)) return (Peek){.bytes = STR("")};
    return (Peek){.bytes = bytes, .is_readable = true, .is_mapped = true};
}

static void end_peek(Peek peeked)
{
    if (peeked.is_mapped) os_unmap_file(peeked.bytes);
}

FileKind kind_of_file(Files *files, const char *path)
{
    const char *folder = arena_string(files->arena, path_folder(str_from(path)));
    const FileKind by_name = kind_by_place(files->arena->memory, str_from(path),
                                           folder ? os_real_path(files->arena, folder) : NULL);
    const Peek peeked = peek(files, path, by_name);
    FileKind kind = 0;
    while (kind < KIND_COUNT &&
           !(file_kinds[kind].has_magic && file_kinds[kind].has_magic(peeked.bytes)))
        kind++;
    if (kind == KIND_COUNT) kind = narrow(files->arena->memory, by_name, peeked.bytes, NULL);
    end_peek(peeked);
    return kind;
}

bool kind_may_be_sought(FileKind by_name)
{
    for (FileKind kind = 0; kind < KIND_COUNT && by_name != KIND_UNKNOWN; kind++) {
        if (file_kinds[kind].sought &&
            (kind == by_name || (file_kinds[kind].narrows & BIT(by_name))))
            return true;
    }
    return false;
}

static bool has_become_input(Arena *scratch, const char *path, int by_name)
{
    return kind_of_found_file(&(Files){.arena = scratch}, path, (FileKind)by_name) != KIND_UNKNOWN;
}

FileKind kind_of_found_file(Files *files, const char *path, FileKind by_name)
{
    if (file_kinds[by_name].sought) return by_name;
    dependencies_add_candidate(files->dependencies, path, has_become_input, (int)by_name);
    const Peek peeked = peek(files, path, by_name);
    const FileKind kind = narrow(files->arena->memory, by_name, peeked.bytes, path);
    end_peek(peeked);
    return file_kinds[kind].sought ? kind : KIND_UNKNOWN;
}

bool kind_is_genuine(Files *files, const char *path, FileKind kind)
{
    assert(file_kinds[kind].is_genuine);
    const Peek peeked = peek(files, path, kind);
    Arena scratch = {.memory = files->arena->memory};
    const Source *start = decode_start(&scratch, peeked.bytes, SNIFFED_BYTES);
    bool is_genuine = !peeked.is_readable || (start && file_kinds[kind].is_genuine(start));
    // A pointer tells nothing, but DayZ's one .map is large and has a name of its own.
    if (lfs_pointer_fault(peeked.bytes))
        is_genuine = !str_is(path_name(str_from(path)), "areaflags.map");
    arena_free(&scratch);
    end_peek(peeked);
    return is_genuine;
}

bool kind_may_have_schema(Str path, Str text)
{
    return file_kinds[kind_by_name(path)].schema || may_be_patrol_settings(text) ||
           str_find(text, STR("InventoryAttachments")) || str_find(text, STR("ObjectiveType"));
}

const char *nothing_to_check(Arena *arena)
{
    Buffer out = {.memory = arena->memory};
    buffer_append(&out, STR("there is nothing to check: no "));
    const char *pending = NULL;
    size_t count = 0;
    for (FileKind kind = 0; kind < KIND_COUNT; kind++) {
        if (!file_kinds[kind].label) continue;
        if (pending) buffer_format(&out, "%s%s", count++ > 0 ? ", " : "", pending);
        pending = file_kinds[kind].label;
    }
    buffer_format(&out, " or %s; other files are read if you name them", pending);
    return buffer_finish(&out, arena).start;
}
