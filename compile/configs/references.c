#include "compile/configs/references.h"

#include <assert.h>

#define GEAR "CfgWeapons CfgMagazines CfgGlasses"

static const ClassReference references[] = {
    {"CfgPatches/*", "requiredAddons", "CfgPatches", REACH_UNJUDGED},
    {"CfgPatches/*", "units", "CfgVehicles CfgNonAIVehicles CfgWeapons CfgMagazines", REACH_GAME},
    {"CfgPatches/*", "weapons", "CfgWeapons CfgMagazines CfgGlasses CfgVehicles", REACH_GAME},

    {"CfgAmmo/*", "submunitionAmmo", "CfgAmmo", REACH_GAME},
    {"CfgAmmo/*", "defaultMagazine", "CfgMagazines", REACH_GAME},
    {"CfgAmmo/*", "soundSetExplosion", "CfgSoundSets", REACH_GAME},
    {"CfgMagazines/*", "ammo", "CfgAmmo", REACH_GAME},
    {"CfgMagazines/*", "pylonWeapon", "CfgWeapons", REACH_GAME},
    {"CfgMagazineWells/*", "*", "CfgMagazines", REACH_UNJUDGED},

    {"CfgWeapons/**", "magazines", "CfgMagazines", REACH_GAME},
    {"CfgWeapons/**", "chamberableFrom", "CfgMagazines", REACH_GAME},
    {"CfgWeapons/**", "magazineWell", "CfgMagazineWells", REACH_GAME},
    {"CfgWeapons/**", "recoil", "CfgRecoils", REACH_GAME},
    {"CfgWeapons/**", "soundSetShot", "CfgSoundSets", REACH_GAME},
    {"CfgWeapons/**", "modes", "", REACH_MEMBER},
    {"CfgWeapons/*", "muzzles", "", REACH_MEMBER},
    {"CfgWeapons/*", "baseWeapon", "CfgWeapons", REACH_GAME},
    {"CfgWeapons/*/ItemInfo", "uniformClass", "CfgVehicles", REACH_GAME},
    {"CfgWeapons/*/ItemInfo", "containerClass", "CfgVehicles", REACH_GAME},
    {"CfgWeapons/*/LinkedItems/*", "item", "CfgWeapons", REACH_GAME},

    {"CfgVehicles/**", "weapons", "CfgWeapons", REACH_GAME},
    {"CfgVehicles/**", "magazines", "CfgMagazines", REACH_GAME},
    {"CfgVehicles/**", "gunnerType", "CfgVehicles", REACH_GAME},
    {"CfgVehicles/**", "soundSet", "CfgSoundSets", REACH_GAME},
    {"CfgVehicles/*", "respawnWeapons", "CfgWeapons", REACH_GAME},
    {"CfgVehicles/*", "uniformClass", "CfgWeapons", REACH_GAME},
    {"CfgVehicles/*", "respawnMagazines", "CfgMagazines", REACH_GAME},
    {"CfgVehicles/*", "items", GEAR, REACH_GAME},
    {"CfgVehicles/*", "respawnItems", GEAR, REACH_GAME},
    {"CfgVehicles/*", "linkedItems", GEAR, REACH_GAME},
    {"CfgVehicles/*", "respawnLinkedItems", GEAR, REACH_GAME},
    {"CfgVehicles/*", "backpack", "CfgVehicles", REACH_GAME},
    {"CfgVehicles/*", "crew", "CfgVehicles", REACH_GAME},
    {"CfgVehicles/*", "typicalCargo", "CfgVehicles", REACH_GAME},
    {"CfgVehicles/*", "faction", "CfgFactionClasses", REACH_GAME},
    {"CfgVehicles/*", "vehicleClass", "CfgVehicleClasses", REACH_GAME},
    {"CfgVehicles/*", "editorCategory", "CfgEditorCategories", REACH_GAME},
    {"CfgVehicles/*", "editorSubcategory", "CfgEditorSubcategories", REACH_GAME},
    {"CfgVehicles/*/TransportWeapons/*", "weapon", "CfgWeapons", REACH_GAME},
    {"CfgVehicles/*/TransportMagazines/*", "magazine", "CfgMagazines", REACH_GAME},
    {"CfgVehicles/*/TransportItems/*", "name", GEAR, REACH_GAME},
    {"CfgVehicles/*/TransportBackpacks/*", "backpack", "CfgVehicles", REACH_GAME},
    {"CfgGroups/**", "vehicle", "CfgVehicles", REACH_GAME},
    {"CfgGroups/**", "faction", "CfgFactionClasses", REACH_GAME},

    {"CfgSoundSets/*", "soundShaders", "CfgSoundShaders", REACH_GAME},
    {"CfgSurfaces/*", "character", "CfgSurfaceCharacters", REACH_NEARBY},
    {"CfgSurfaceCharacters/*", "names", "CfgWorlds/*/clutter", REACH_NEARBY},

    {"CfgSkeletons/*", "skeletonInherit", "CfgSkeletons", REACH_NEARBY},
    {"CfgModels/*", "skeletonName", "CfgSkeletons", REACH_NEARBY},
    {"CfgModels/*", "sectionsInherit", "CfgModels", REACH_NEARBY},

    {"*", "controls", "", REACH_MEMBER},
    {"*", "controlsBackground", "", REACH_MEMBER},
    {"RscTitles/*", "controls", "", REACH_MEMBER},
    {"RscTitles/*", "controlsBackground", "", REACH_MEMBER},
};

static_assert(COUNT_OF(references) <= MOST_REFERENCES, "ReferenceRows must hold every row");

static bool matches(Str pattern, Str name)
{
    return str_starts_with(pattern, STR("*")) || str_equal_nocase(pattern, name);
}

// Both cases of a letter have the same bit.
static uint32_t bit_of(char initial)
{
    return UINT32_C(1) << ((unsigned char)initial % 32);
}

void references_under(Str top, ReferenceRows *found)
{
    found->count = found->initials = 0;
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        Str place = str_from(references[i].place);
        if (!matches(str_cut(&place, '/'), top)) continue;
        found->rows[found->count++] = &references[i];
        found->initials |= references[i].key[0] == '*' ? UINT32_MAX : bit_of(references[i].key[0]);
    }
}

static bool is_at(Str place, const Str *classes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Str pattern = str_cut(&place, '/');
        if (!matches(pattern, classes[i])) return false;
        if (str_equal(pattern, STR("**"))) return true;
    }
    return place.length == 0;
}

const ClassReference *reference_at(const ReferenceRows *rows, const Str *path, size_t length)
{
    if (length < 2 || path[length - 1].length == 0) return NULL;
    const Str key = path[length - 1];
    const char initial = to_lower(key.start[0]);
    if (!(rows->initials & bit_of(initial))) return NULL;
    for (size_t i = 0; i < rows->count; i++) {
        const ClassReference *row = rows->rows[i];
        if ((row->key[0] == '*' || (row->key[0] == initial && str_is(key, row->key))) &&
            is_at(str_from(row->place), path, length - 1))
            return row;
    }
    return NULL;
}

static void add_classes_at(Memory *memory, const Class *class, Str path, ClassList *found)
{
    if (!class) return;
    const Str name = str_cut(&path, '/');
    if (name.length == 0) {
        VEC_PUSH(memory, found, class);
    } else if (name.start[0] != '*') {
        const Found member = class_find(class, name);
        if (member.owner == class) add_classes_at(memory, member.class, path, found);
    } else {
        for (size_t i = 0; i < class->member_count; i++)
            add_classes_at(memory, class->members[i].class, path, found);
    }
}

void reference_roots(Memory *memory, const ClassTree *tree, const char *roots, ClassList *found)
{
    for (Str rest = str_from(roots); rest.length > 0;)
        add_classes_at(memory, &tree->root, str_cut(&rest, ' '), found);
}

// Bones

// Real chains of skeletonInherit have two or three links. This also ends one that is a circle.
enum { MOST_SKELETON_LINKS = 16 };

bool skeleton_bones(Memory *memory, const Class *skeleton, BoneList *bones)
{
    for (int link = 0; skeleton && link < MOST_SKELETON_LINKS; link++) {
        const CfgEntry *list = class_find(skeleton, STR("skeletonBones")).entry;
        const CfgEntry *parent = class_find(skeleton, STR("skeletonInherit")).entry;
        const bool has_list = list && cfg_is_array(list);
        for (size_t i = 0; has_list && i < list->value.length; i += 2) {
            if (cfg_is_text(&list->value.items[i])) VEC_PUSH(memory, bones, &list->value.items[i]);
        }
        if (has_list && (list->kind != CFG_PROPERTY || list->value.is_unexpanded)) return false;
        if ((!list || !parent) && !class_is_known(skeleton)) return false;
        if (!parent) return true;
        if (!cfg_has_value(parent) || !cfg_is_known_text(&parent->value)) return false;
        if (cfg_text(&parent->value).length == 0) return true;
        skeleton = class_find(skeleton->outer, cfg_text(&parent->value)).class;
    }
    return false;
}
