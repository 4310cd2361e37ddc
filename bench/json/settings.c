#include "bench/json/settings.h"

#include "base/buffer.h"
#include "base/random.h"

static const char *const factions[] = {"East", "West", "Raiders", "Guards"};
static const char *const flags[] = {"Persist",
                                    "CanBeLooted",
                                    "UnlimitedReload",
                                    "CanSpawnInContaminatedArea",
                                    "CanBeTriggeredByAI",
                                    "UseRandomWaypointAsStartPoint"};
static const char *const inherited[] = {"AccuracyMin",         "AccuracyMax",
                                        "ThreatDistanceLimit", "NoiseInvestigationDistanceLimit",
                                        "DamageMultiplier",    "DamageReceivedMultiplier",
                                        "MinDistRadius",       "MaxDistRadius",
                                        "DespawnRadius",       "DespawnTime",
                                        "RespawnTime"};

static unsigned below(Random *random, size_t count)
{
    return (unsigned)(random_bits(random) % count);
}

static void write_waypoints(Buffer *out, Random *random)
{
    buffer_format(out, "%12s\"Waypoints\": [\n", "");
    for (unsigned left = 2 + below(random, 10); left-- > 0;) {
        buffer_format(out, "%16s[\n", "");
        for (int axis = 0; axis < 3; axis++) {
            const unsigned millimetres = below(random, axis == 1 ? 500000 : 15000000);
            buffer_format(out, "%20s%u.%03u%s\n", "", millimetres / 1000, millimetres % 1000,
                          axis < 2 ? "," : "");
        }
        buffer_format(out, "%16s]%s\n", "", left > 0 ? "," : "");
    }
    buffer_format(out, "%12s]\n", "");
}

static void write_patrol(Buffer *out, Random *random, size_t index)
{
    // One name in eight needs decoding.
    buffer_format(out, "%8s{\n%12s\"Name\": \"%s %zu\",\n", "", "",
                  index % 8 == 0 ? "\\\"Gr\\u00fcnberg\\\"" : "Mill road", index);
    buffer_format(out, "%12s\"Faction\": \"%s\",\n", "",
                  factions[below(random, COUNT_OF(factions))]);
    buffer_format(out, "%12s\"Units\": [],\n%12s\"Behaviour\": \"ALTERNATE\",\n", "", "");
    buffer_format(out, "%12s\"Speed\": \"WALK\",\n%12s\"LoadBalancingCategory\": \"\",\n", "", "");
    buffer_format(out, "%12s\"NumberOfAI\": %u,\n", "", 1 + below(random, 6));
    buffer_format(out, "%12s\"Chance\": 0.%u,\n", "", 1 + below(random, 9));
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        buffer_format(out, "%12s\"%s\": %u,\n", "", flags[i], below(random, 2));
    for (size_t i = 0; i < COUNT_OF(inherited); i++)
        buffer_format(out, "%12s\"%s\": -1.0,\n", "", inherited[i]);
    write_waypoints(out, random);
    buffer_format(out, "%8s}", "");
}

Str patrol_settings_text(Arena *arena, size_t size)
{
    Buffer out = {.memory = arena->memory};
    Random random = {1};
    buffer_format(&out, "{\n    \"m_Version\": 32,\n    \"Enabled\": 1,\n    \"Patrols\": [\n");
    for (size_t i = 0; out.count < size && !arena->memory->exhausted; i++) {
        if (i > 0) buffer_format(&out, ",\n");
        write_patrol(&out, &random, i);
    }
    buffer_format(&out, "\n    ]\n}\n");
    return buffer_finish(&out, arena);
}
