// Rules about the loadouts and quests of a DayZ server.
#include "validate/rules.h"

#define LOADOUT(name) "//// ExpansionMod/Loadouts/" name ".json\n"
#define QUEST(name) "//// ExpansionMod/Quests/Quests/" name ".json\n"
#define TRAVEL(name) "//// ExpansionMod/Quests/Objectives/Travel/" name ".json\n"
#define SLOT "{\"SlotName\": \"Armband\", \"Items\": []}"
#define AMMO(most)                                                                    \
    LOADOUT("Guard")                                                                  \
    "{\"InventoryCargo\": [\n"                                                        \
    "    {\"ClassName\": \"Ammo_9x19\", \"Chance\": 1, \"Quantity\": {\"Min\": 0.5, " \
    "\"Max\": " most "}}\n]}"
#define OBJECTIVE(id, type) "{\"ID\": " #id ", \"ObjectiveType\": " #type "}"

const Rule server_file_rules[] = {
    {RULE_LOADOUT_MISPLACED, "loadout/misplaced", SEVERITY_WARNING,
     "a slot stands where an item belongs, or the reverse",
     "InventoryAttachments holds slots. Items, InventoryCargo and Sets hold items. The game "
     "ignores "
     "the keys of the wrong one, so nothing in it spawns.",
     EXAMPLE_SERVER, LOADOUT("Guard") "{\"Sets\": [" SLOT "]}",
     LOADOUT("Guard") "{\"InventoryAttachments\": [" SLOT "]}"},

    {RULE_LOADOUT_QUANTITY, "loadout/quantity", SEVERITY_NOTE, "a Quantity is above 1",
     "The game multiplies it by the most that the item holds, so anything from 1 up is a full "
     "item. "
     "That is often what was wanted, and only the first in each file is listed.",
     EXAMPLE_SERVER, AMMO("20"), AMMO("0.8")},

    {RULE_LOADOUT_CYCLE, "loadout/cycle", SEVERITY_ERROR, "loadouts include each other",
     "The game logs an error for a loadout that includes itself or the one that included it. It "
     "does not notice a longer circle. One that passes through an item is a warning, since a "
     "Chance "
     "may end it.",
     EXAMPLE_SERVER,
     LOADOUT("Guard") "{\"Include\": \"Scout\"}\n" LOADOUT("Scout") "{\"Include\": \"Guard\"}",
     LOADOUT("Guard") "{\"Include\": \"Scout\"}\n" LOADOUT("Scout") "{\"Include\": \"\"}"},

    {RULE_LOADOUT_ADD_ON, "loadout/add-on", SEVERITY_NOTE,
     "an example quest names a loadout of an add-on",
     "An example objective names Namalsk_NAC, which servers without the Namalsk add-on do not "
     "have. "
     "If you use that objective, its soldiers spawn without a kit.",
     EXAMPLE_PROSE, "\"Loadout\": \"Namalsk_NAC\"", "\"Loadout\": \"EastLoadout\""},

    {RULE_QUEST_DUPLICATE_ID, "quest/duplicate-id", SEVERITY_ERROR,
     "two quests, or two objectives of one type, have the same ID",
     "The game logs an error, and keeps the one that it reads first. This happens when a file is "
     "copied. A file with Active 0 does not count.",
     EXAMPLE_SERVER, TRAVEL("Mill") OBJECTIVE(1, 3) "\n" TRAVEL("Pier") OBJECTIVE(1, 3),
     TRAVEL("Mill") OBJECTIVE(1, 3) "\n" TRAVEL("Pier") OBJECTIVE(2, 3)},

    {RULE_QUEST_MISSING_OBJECTIVE, "quest/missing-objective", SEVERITY_ERROR,
     "a quest names an objective that is not there",
     "The game logs an error and drops the quest. An objective with Active 0 counts as missing. "
     "This is checked where all objectives of that type were read. Outside an ExpansionMod folder "
     "it is a warning, since a pack of quests may rely on the server's objectives.",
     EXAMPLE_SERVER,
     QUEST("Errand") "{\"ID\": 1, \"Objectives\": [" OBJECTIVE(2, 3) "]}\n" TRAVEL("Mill")
         OBJECTIVE(1, 3),
     QUEST("Errand") "{\"ID\": 1, \"Objectives\": [" OBJECTIVE(1, 3) "]}\n" TRAVEL("Mill")
         OBJECTIVE(1, 3)},

    {RULE_QUEST_WRONG_FOLDER, "quest/wrong-folder", SEVERITY_ERROR,
     "an objective's type does not fit its folder",
     "The mod reads the ObjectiveType, and then looks for the file in the folder of that type.",
     EXAMPLE_SERVER, TRAVEL("Mill") OBJECTIVE(1, 2), TRAVEL("Mill") OBJECTIVE(1, 3)},

    {0},
};
