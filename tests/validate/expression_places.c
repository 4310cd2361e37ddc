// Where expressions are sought, and which variables each place has.
#include "tests/support/configs.h"

SUITE(expression_places);

static const char *found_in(FindingFormat *format, const char *config)
{
    return checked(format, .paths = STRINGS(write_file("config.cpp", config)),
                   .overrides.selected = STRINGS("expr"));
}

static const char *rules_in_effect(const char *simulation)
{
    return found_in(
        as_rules,
        text_of("class Dust { class Puff { simulation = \"%s\"; intensity = \"2 * (speed\"; }; };",
                simulation));
}

Test(expression_places, the_parts_of_an_effect_are_known_by_their_simulation)
{
    expect_text(rules_in_effect("particles"), "expr/unbalanced-bracket");
    expect_text(rules_in_effect("light"), "expr/unbalanced-bracket");
    expect_text(rules_in_effect("car"), "");
}

Test(expression_places, a_shader_that_the_environment_plays_has_no_vehicle_variables)
{
    const char *const shaders =
        "class CfgSoundShaders { class Wind { volume = \"rpm\"; }; };\n"
        "class CfgSoundSets { class Set { soundShaders[] = {\"Wind\"}; }; };\n";
    expect_text(found_in(as_rules, shaders), "");
    expect_contains(
        found_in(as_messages,
                 text_of("%sclass CfgEnvSounds { soundSetEnvironment[] = {\"Set\"}; };", shaders)),
        "'rpm' is not a variable of environment sounds");
}

Test(expression_places, appended_items_are_expressions_and_decibels_are_not)
{
    expect_text(found_in(as_rules, "class CfgCloudlets { class A { size[] = {1}; }; class B: A { "
                                   "size[] += {\"2 *\"}; }; };"),
                "expr/syntax");
    expect_text(found_in(as_rules, "class CfgEnvSounds { class Rain { volume = \"db-5\"; }; };"),
                "");
}
