// XML, and the world of a mission that it describes: its bundle, a run and its pictures.
// Words: parser/xml compile/dayz/world.c project/dayz/world.c
#include "parser/xml/xml.h"
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"
#include "output/plots/plots.h"

#define MISSION "mpmissions/heath/"

static void check_places(const Source *source, const XmlElement *element)
{
    for (; element; element = element->next) {
        REQUIRE(str_encloses(source->text, element->name), "a name is not in its source");
        for (size_t i = 0; i < element->attribute_count; i++) {
            REQUIRE(str_encloses(source->text, element->attributes[i].place),
                    "a value is not in its source");
        }
        check_places(source, element->first_child);
    }
}

static void check_parsing(Str input)
{
    const Source *source = source_new(fuzz_arena(), "a.xml", input);
    for (int is_lenient = 0; source && is_lenient <= 1; is_lenient++) {
        Diagnostics diagnostics = {.arena = fuzz_arena()};
        const XmlDocument document = (is_lenient ? xml_parse_leniently : xml_parse)(
            fuzz_arena(), source, RULE_MISSION_BROKEN_XML, &diagnostics);
        REQUIRE(diagnostics.found.count == (size_t)document.is_malformed,
                "a mistake is not reported just once");
        check_places(source, document.root);
        diagnostics_free(&diagnostics);
    }
}

static void run(Str input)
{
    check_parsing(input);
    disk_put(MISSION "expansion/settings/AIPatrolSettings.json", example(EXAMPLE_PATROLS));
    disk_put_parts(MISSION "db/events.xml", input);
    Project *project = open_checked(".", STAGE_COMPILE);
    check_running(project);
    if (project->patrols) {
        const ServerPlot plot = {
            .name = STR(""), .set = project->patrols, .region = EMPTY_BOX, .pixels = 32};
        Buffer out = {.memory = fuzz_arena()->memory};
        plot_server(&out, &plot, &(Refusal){.arena = fuzz_arena()});
        plot_server_png(&out, &plot, &(Refusal){.arena = fuzz_arena()});
        buffer_free(&out);
    }
    project_free(project);
}

static void add_seeds(void)
{
    static const char *const parts[][2] = {
        {MISSION "cfgeventspawns.xml",
         "<a><event name='Crash'><pos x='5' z='6' a='-1'/></event></a>"},
        {MISSION "mapgrouppos.xml",
         "<map><group name='Wreck_UH1Y' pos='1 2 3' rpy='0 0 9'/></map>"},
        {MISSION "cfgeconomycore.xml",
         "<a><ce folder='db'><file name='b.xml' type='events'/></ce></a>"},
        {MISSION "cfgeffectarea.json",
         "{\"Areas\":[{\"Type\":\"GeyserArea\",\"Data\":{\"Pos\":[420,0,380],\"Radius\":9}}]}"},
        {MISSION "expansion/settings/SafeZoneSettings.json",
         "{\"Enabled\":1,\"PolygonZones\":[{\"Positions\":[[0,0,0],[900,0,0],[0,0,900]]}]}"}};
    Str mission = STR("<?xml version='1.0'?><events><!-- a -- b --><event name='Crash'>"
                      "<nominal>2</nominal><active>1</active><limit>child</limit><children>"
                      "<child type='Wreck_UH1Y' max='3'/></children></event></events>");
    seed_add(mission);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        mission = with_part(mission, parts[i][0], str_from(parts[i][1]));
    seed_add(mission);
    seed_add(STR("<!DOCTYPE a [<!ENTITY b 'c'>]><a b=\"&b;\"><![CDATA[&]]>&#65;&lt;</a>"));
}

const FuzzTarget xml_target = {run, add_seeds};
