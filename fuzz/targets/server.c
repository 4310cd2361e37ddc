// A server's loadouts, AISettings.json and quests, with the references between them.
// Words: parser/json compile/dayz project/dayz/privacy.c
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"
#include "project/dayz/privacy.h"

#define MOD "profiles/ExpansionMod/"
#define LOADOUT MOD "Loadouts/GarrisonLoadout.json"

static void run(Str input)
{
    const Str masked = without_players(fuzz_arena(), input);
    REQUIRE(masked.length == input.length, "masking changes the length");
    disk_put_parts(LOADOUT, input);
    check_path(".", STAGE_CHECK);
}

static void add_seeds(void)
{
    static const char *const paths[] = {
        MOD "Loadouts/RationsLoadout.json", MOD "AI/LootDrops/Contraband.json",
        MOD "Settings/AISettings.json",     MOD "Quests/Quests/Smugglers.json",
        MOD "Quests/NPCs/Warden.json",      MOD "Quests/Objectives/AICamp/Cove.json"};
    Str all = example("server/" LOADOUT);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        all = with_part(all, paths[i], example(arena_format(fuzz_arena(), "server/%s", paths[i])));
    seed_add(with_part(all, "AIPatrolSettings.json", example(EXAMPLE_PATROLS)));
    seed_add(STR("{\"Admins\": [\"76561198000000001\" Bob], \"m_OwnerName\": 'Ann'} // Cy"));
    seed_add_rule_examples(EXAMPLE_SERVER);
}

const FuzzTarget server_target = {run, add_seeds};
