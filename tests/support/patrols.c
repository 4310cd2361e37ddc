#include "tests/support/patrols.h"

#include "tests/support/support.h"

static const char *const file_members[] = {
    "'m_Version': 32",      "'Enabled': 1",         "'DespawnTime': 300",   "'RespawnTime': 900",
    "'MinDistRadius': 250", "'MaxDistRadius': 800", "'DespawnRadius': 900", NULL};

static const char *const patrol_members[] = {"'Faction': 'East'",
                                             "'NumberOfAI': 3",
                                             "'Behaviour': 'ALTERNATE'",
                                             "'Speed': 'WALK'",
                                             "'CanBeLooted': 1",
                                             "'MinDistRadius': -1",
                                             "'Chance': 1",
                                             "'DespawnTime': -1",
                                             "'RespawnTime': -2",
                                             "'Waypoints': [[5200, 210, 7400], [5290, 212, 7460]]",
                                             NULL};

const char *json_of(const char *text)
{
    char *json = arena_string(test_arena(), str_from(text));
    for (char *at = strchr(json, '\''); at; at = strchr(at, '\'')) *at = '"';
    return json;
}

static void append_member(Buffer *out, Str member)
{
    if (str_trim(member).length > 0)
        buffer_format(out, "%s%.*s", out->count > 0 ? ",\n" : "", (int)member.length, member.start);
}

static const char *merged(const char *const *defaults, const char *given)
{
    Buffer out = {.memory = test_arena()->memory};
    for (; *defaults; defaults++) {
        Str member = str_from(json_of(*defaults));
        if (!str_find(str_from(given), str_cut(&member, ':')))
            append_member(&out, str_from(json_of(*defaults)));
    }
    for (const char *removed = strchr(given, '~'); removed; removed = strchr(given, '~'))
        given = removed + strspn(removed, "~, "); // such members come first
    append_member(&out, str_from(given));
    return buffer_finish(&out, test_arena()).start;
}

const char *patrol_settings(const char *members, const char *categories, const char *patrols)
{
    Buffer list = {.memory = test_arena()->memory};
    for (const char *rest = json_of(patrols); rest;) {
        const char *end = strstr(rest, ";;");
        const char *own = end ? text_of("%.*s", (int)(end - rest), rest) : rest;
        append_member(&list, str_from(text_of("{%s}", merged(patrol_members, own))));
        rest = end ? end + 2 : NULL;
    }
    const char *table = text_of("'LoadBalancingCategories': {%s}",
                                categories ? categories
                                           : "'Global': [{'MinPlayers': 0, 'MaxPlayers': 255, "
                                             "'MaxPatrols': 12}], 'Patrol': [{'MinPlayers': 0, "
                                             "'MaxPlayers': 255, 'MaxPatrols': 4}]");
    const char *all = text_of("'Patrols': [%s]", buffer_finish(&list, test_arena()).start);
    const char *given = json_of(members);
    return text_of("{%s,\n%s}\n", merged(file_members, given),
                   merged((const char *const[]){table, all, NULL},
                          strstr(given, "\"Patrols\"") ? "\"Patrols\": ~" : ""));
}
