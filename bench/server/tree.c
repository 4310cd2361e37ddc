// The shares of each kind of file, and their sizes, are about those of seven public servers. They
// are laid out as the game writes them: one member a line, and floats with all their digits.
#include "bench/server/tree.h"

#include "base/buffer.h"
#include "base/os/os.h"
#include "base/path.h"
#include "bench/harness.h"

#define MOD "profiles/ExpansionMod/"
#define SHARE "0.699999988079071"

enum { MARKET_ITEMS = 40, LOADOUT_SLOTS = 12, SLOT_ITEMS = 5, CAMP_SPAWNS = 4, PATROLS = 100 };

static void make_folders(const char *path)
{
    if (os_status(path).kind == OS_FOLDER) return;
    make_folders(arena_string(bench_arena(), path_folder(str_from(path))));
    if (os_make_folder(path)) bench_fail("cannot make %s", path);
}

// `json` has ' for ", no spaces to lay it out, and none of JSON's marks within a string.
static void lay_out(FILE *file, Str json)
{
    int depth = 0;
    for (const char *at = json.start; at < str_end(json); at++) {
        const bool opens = (*at == '{' || *at == '[') && at[1] != *at + 2;
        const bool closes = (*at == '}' || *at == ']') && at[-1] != *at - 2;
        depth += opens - closes;
        if (closes) fprintf(file, "\n%*s", 4 * depth, "");
        fputc(*at == '\'' ? '"' : *at, file);
        if (*at == ':') fputc(' ', file);
        if (opens || *at == ',') fprintf(file, "\n%*s", 4 * depth, "");
    }
}

// Writes and empties `json`.
static void save(ServerTree *tree, const char *folder, const char *name, size_t number,
                 Buffer *json)
{
    const char *path =
        arena_format(bench_arena(), "%s/%s/%s%.0zu.json", tree->folder, folder, name, number);
    make_folders(arena_string(bench_arena(), path_folder(str_from(path))));
    FILE *file = bench_create(path);
    lay_out(file, buffer_text(json));
    if (fclose(file) != 0) bench_fail("cannot write %s", path);
    tree->paths[tree->count++] = path;
    json->count = 0;
}

static void add_market(Buffer *out, size_t number)
{
    buffer_format(
        out, "{'m_Version':12,'DisplayName':'Goods %zu','InitStockPercent':75.0,'Items':[", number);
    for (size_t i = 0; i < MARKET_ITEMS; i++) {
        buffer_format(
            out,
            "%s{'ClassName':'ware_%zu_%zu','MaxPriceThreshold':%zu,'MinPriceThreshold':%zu,"
            "'SellPricePercent':-1.0,'MaxStockThreshold':100,'MinStockThreshold':1,"
            "'QuantityPercent':-1,'SpawnAttachments':[],'Variants':[]}",
            i > 0 ? "," : "", number, i, 200 + 35 * i, 100 + 20 * i);
    }
    buffer_append(out, STR("]}"));
}

static void add_loadout(Buffer *out, size_t number)
{
    // One in ten includes the one before.
    const char *include = number % 10 == 0 ? arena_format(bench_arena(), "Kit%zu", number - 1) : "";
    buffer_format(out, "{'ClassName':'','Include':'%s','Chance':1.0,'InventoryAttachments':[",
                  include);
    for (size_t slot = 0; slot < LOADOUT_SLOTS; slot++) {
        buffer_format(out, "%s{'SlotName':'Slot%zu','Items':[", slot > 0 ? "," : "", slot);
        for (size_t i = 0; i < SLOT_ITEMS; i++) {
            buffer_format(
                out,
                "%s{'ClassName':'Garment_%zu_%zu','Include':'','Chance':%s,'Quantity':{'Min':0.0,"
                "'Max':0.0},'Health':[%s],'InventoryAttachments':[],'InventoryCargo':[],"
                "'ConstructionPartsBuilt':[],'Sets':[]}",
                i > 0 ? "," : "", slot, i, i % 2 ? SHARE : "1.0",
                slot % 2 ? "{'Min':" SHARE ",'Max':1.0,'Zone':''}" : "");
        }
        buffer_append(out, STR("]}"));
    }
    buffer_append(out, STR("],'InventoryCargo':[],'ConstructionPartsBuilt':[],'Sets':[]}"));
}

static void add_patrols(Buffer *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_format(
            out,
            "%s{'Name':'Guards %zu','Persist':0,'Faction':'East','Formation':'RANDOM',"
            "'FormationLooseness':0.0,'Loadout':'Kit1','Units':[],'NumberOfAI':3,'Behaviour':'HALT'"
            ","
            "'LootingBehaviour':'','Speed':'WALK','UnderThreatSpeed':'SPRINT','CanBeLooted':1,"
            "'UnlimitedReload':1,'AccuracyMin':" SHARE
            ",'AccuracyMax':-1.0,'ThreatDistanceLimit':400.0,"
            "'DamageMultiplier':1.0,'CanBeTriggeredByAI':0,'MinDistRadius':50.0,'MaxDistRadius':"
            "300.0,"
            "'DespawnRadius':880.0,'MinSpreadRadius':0.0,'MaxSpreadRadius':0.0,'Chance':1.0,"
            "'DespawnTime':1.0,'RespawnTime':1.0,'UseRandomWaypointAsStartPoint':1,"
            "'Waypoints':[[%zu.919921875,311.1600036621094,11381.7001953125]]}",
            i > 0 ? "," : "", i, 4000 + 50 * i);
    }
}

static void add_objective_start(Buffer *out, size_t id, int type)
{
    buffer_format(
        out,
        "{'ConfigVersion':28,'ID':%zu,'ObjectiveType':%d,'ObjectiveText':'Go and see what "
        "is going on there','TimeLimit':-1,'Active':1,",
        id, type);
}

static void add_quest(Buffer *out, size_t id)
{
    buffer_format(
        out,
        "{'ConfigVersion':22,'ID':%zu,'Type':1,'Title':'Errand %zu','Descriptions':['Nobody has "
        "heard from the mill since the storm. Go there and find out what has become of the miller "
        "and his people.','You have not been to the mill yet.','So that is how it is. Thank you.'],"
        "'ObjectiveText':'Go to the mill','FollowUpQuest':-1,'Repeatable':0,'IsDailyQuest':0,"
        "'IsWeeklyQuest':0,'CancelQuestOnPlayerDeath':0,'Autocomplete':0,'IsGroupQuest':0,"
        "'ObjectSetFileName':'','QuestItems':[],'Rewards':[{'ClassName':'Canteen','Amount':1,"
        "'Attachments':[],'DamagePercent':0,'QuestID':-1,'Chance':1.0}],'NeedToSelectReward':0,"
        "'RandomReward':0,'RandomRewardAmount':-1,'RewardsForGroupOwnerOnly':1,'RewardBehavior':0,"
        "'QuestGiverIDs':[1],'QuestTurnInIDs':[1],'IsAchievement':0,'Objectives':[{"
        "'ConfigVersion':28,'ID':%zu,'ObjectiveType':3}],'QuestColor':0,'ReputationReward':0,"
        "'ReputationRequirement':-1,'PreQuestIDs':[],'RequiredFaction':'','FactionReward':'',"
        "'PlayerNeedQuestItems':1,'DeleteQuestItems':1,'SequentialObjectives':1,"
        "'FactionReputationRequirements':{},'FactionReputationRewards':{},'Active':1}",
        id, id, id);
}

ServerTree server_tree_write(const char *folder, size_t count)
{
    ServerTree tree = {.folder = folder, .paths = bench_allocate(count, sizeof *tree.paths)};
    Buffer json = {.memory = bench_arena()->memory};
    buffer_append(&json, STR("{'m_Version':32,'Enabled':1,'DespawnTime':600.0,'RespawnTime':600.0,"
                             "'MinDistRadius':400.0,'MaxDistRadius':1000.0,'DespawnRadius':1100.0,"
                             "'Patrols':["));
    add_patrols(&json, PATROLS);
    buffer_append(&json, STR("]}"));
    save(&tree, "mpmissions/isle/expansion/settings", "AIPatrolSettings", 0, &json);
    buffer_append(&json, STR("{'m_Version':20,'AccuracyMin':0.35,'AccuracyMax':0.95}"));
    save(&tree, MOD "Settings", "AISettings", 0, &json);

    for (size_t i = 1; i <= count * 12 / 100; i++) {
        add_loadout(&json, i);
        save(&tree, MOD "Loadouts", "Kit", i, &json);
    }
    tree.loadout = tree.paths[tree.count - 1];
    for (size_t i = 1; i <= count * 4 / 100; i++) {
        add_objective_start(&json, i, 8);
        buffer_append(&json, STR("'AISpawns':["));
        add_patrols(&json, CAMP_SPAWNS);
        buffer_append(&json, STR("]}"));
        save(&tree, MOD "Quests/Objectives/AICamp", "Camp", i, &json);
    }
    for (size_t i = 1; i <= count * 25 / 100; i++) {
        add_objective_start(&json, i, 3);
        buffer_append(&json, STR("'Position':[4333.3701171875,311.7799987792969,6299.8798828125],"
                                 "'MaxDistance':20.0,'MarkerName':'Mill','ShowDistance':1}"));
        save(&tree, MOD "Quests/Objectives/Travel", "Travel", i, &json);
    }
    for (size_t i = 1; i <= count * 19 / 100; i++) {
        add_quest(&json, i);
        save(&tree, MOD "Quests/Quests", "Quest", i, &json);
    }
    for (size_t i = 1; tree.count < count; i++) {
        add_market(&json, i);
        save(&tree, MOD "Market", "Goods", i, &json);
    }
    buffer_free(&json);
    return tree;
}
