#include "compile/dayz/ai_settings.h"

#include "compile/dayz/patrol_keys.h"
#include "compile/schema/key_table.h"

static const SchemaKey admin = {ITEM("a player's id", "ids", TYPE_STRING)};
static const SchemaKey name = {ITEM("a name", "names", TYPE_STRING)};
static const SchemaKey faction = {ITEM("faction", "factions", TYPE_STRING),
                                  .names = &optional_factions, .source = FROM_FACTIONS};
static const SchemaKey distance = {ITEM("a distance", "distances", TYPE_FLOAT), NOT_NEGATIVE};

static const SchemaKey keys[] = {
    [AI_VERSION] = {KEY("m_Version", TYPE_INT,
                        "The layout of this file. The mod upgrades an older one and rewrites it."),
                    .built_in = AI_SETTINGS_VERSION, NOT_NEGATIVE},
    [AI_ACCURACY_MIN] = {KEY("AccuracyMin", TYPE_FLOAT, "The worst aim, from 0 to 1."),
                         .built_in = 0.35, SHARE},
    [AI_ACCURACY_MAX] = {KEY("AccuracyMax", TYPE_FLOAT, "The best aim, from 0 to 1."),
                         .built_in = 0.95, SHARE},
    {KEY("ThreatDistanceLimit", TYPE_FLOAT, "Metres beyond which nothing is a threat."),
     .built_in = 1000, NOT_NEGATIVE},
    {KEY("NoiseInvestigationDistanceLimit", TYPE_FLOAT,
         "Metres beyond which a noise is not followed up."),
     .built_in = 500, NOT_NEGATIVE},
    {KEY("MaxFlankingDistance", TYPE_FLOAT, "Metres that a soldier goes to flank a target."),
     .built_in = 200, NOT_NEGATIVE},
    {KEY("EnableFlankingOutsideCombat", TYPE_BOOL, "1 to flank before the first shot.")},
    {KEY("DamageMultiplier", TYPE_FLOAT, "A factor on the damage that AI does."), .built_in = 1,
     NOT_NEGATIVE},
    {KEY("DamageReceivedMultiplier", TYPE_FLOAT, "A factor on the damage that AI takes."),
     .built_in = 1, NOT_NEGATIVE},
    {KEY("ShoryukenChance", TYPE_FLOAT, "The chance of an uppercut in a fist fight."),
     .built_in = 0.01, SHARE},
    {KEY("ShoryukenDamageMultiplier", TYPE_FLOAT, "A factor on that uppercut's damage."),
     .built_in = 3},
    {KEY("Admins", TYPE_ARRAY, "The Steam ids of the players who may use the AI menu."),
     .item = &admin},
    {KEY("MaximumDynamicPatrols", TYPE_INT,
         "The cap on patrols up to version 12; -1 for none. Later builds have "
         "LoadBalancingCategories in AIPatrolSettings.json instead."),
     .built_in = -1},
    {KEY("Vaulting", TYPE_BOOL, "Whether AI vaults over and climbs obstacles."), .built_in = 1},
    {KEY("SniperProneDistanceThreshold", TYPE_FLOAT,
         "Metres to a target beyond which a sniper lies down; 0 for never.")},
    {KEY("AggressionTimeout", TYPE_FLOAT, "Seconds for which an attacker counts as hostile."),
     .built_in = 120},
    {KEY("GuardAggressionTimeout", TYPE_FLOAT,
         "Seconds for which an attacker counts as hostile to guards."),
     .built_in = 150},
    {KEY("Manners", TYPE_BOOL, "Whether AI makes gestures at others.")},
    {KEY("MemeLevel", TYPE_INT, "How much AI jokes around; 0 for not at all."), .built_in = 1},
    {KEY("CanRecruitFriendly", TYPE_BOOL, "Whether players can recruit friendly AI."),
     .built_in = 1},
    {KEY("CanRecruitGuards", TYPE_BOOL, "Whether players can recruit guards.")},
    {KEY("MaxRecruitableAI", TYPE_INT, "How many AI a player can recruit."), .built_in = 1},
    {KEY("PreventClimb", TYPE_ARRAY, "The buildings that AI does not climb on."), .item = &name},
    {KEY("ExcludedRoamingLocations", TYPE_ARRAY,
         "In older builds, the locations that roaming AI does not walk to."),
     .item = &name},
    {KEY("ExcludedRoamingBuildings", TYPE_ARRAY,
         "In older builds, the buildings that roaming AI does not walk to."),
     .item = &name},
    {KEY("FormationScale", TYPE_FLOAT, "A factor on the spacing of formations."), .built_in = 1,
     NOT_NEGATIVE},
    {KEY("PlayerFactions", TYPE_ARRAY, "A player who connects joins one of these at random."),
     .item = &faction},
    {KEY("LogAIHitBy", TYPE_BOOL, "Whether each hit on AI is logged."), .built_in = 1},
    {KEY("LogAIKilled", TYPE_BOOL, "Whether each death of AI is logged."), .built_in = 1},
    {KEY("EnableZombieVehicleAttackHandler", TYPE_BOOL, "Whether infected attack vehicles.")},
    {KEY("EnableZombieVehicleAttackPhysics", TYPE_BOOL,
         "Whether such an attack moves the vehicle.")},
    {KEY("OverrideClientWeaponFiring", TYPE_INT,
         "A switch for how AI's shots are shown to players."),
     .built_in = 1},
    {KEY("RecreateWeaponNetworkRepresentation", TYPE_INT,
         "A switch for how AI's weapons are sent to players."),
     .built_in = 1},
    {KEY("LightingConfigMinNightVisibilityMeters", TYPE_MAP,
         "Metres that AI sees in the darkest night, for each lightingConfig of the server."),
     .item = &distance},
};

const SchemaObject ai_settings_object = {
    .noun = "the file", .keys = keys, .key_count = COUNT_OF(keys)};

bool has_ai_settings_keys(const JsonValue *root)
{
    return schema_member(root, STR("AccuracyMin")) && schema_member(root, STR("Vaulting"));
}
