// Where expressions are sought, and which variables each place has.
#include "tests/support/support.h"

SUITE(expression_places);

static const char *findings_in(const char *config)
{
    write_file("config.cpp", config);
    return shell("muster check --notes --format gcc --select expr config.cpp").out;
}

static const char *findings_in_effect(const char *simulation)
{
    return findings_in(
        text_of("class Dust { class Puff { simulation = \"%s\"; intensity = \"2 * (speed\"; }; };",
                simulation));
}

Test(expression_places, the_parts_of_an_effect_are_known_by_their_simulation)
{
    expect_contains(findings_in_effect("particles"), "[expr/unbalanced-bracket]");
    expect_contains(findings_in_effect("light"), "[expr/unbalanced-bracket]");
    expect_text(findings_in_effect("car"), "");
}

Test(expression_places, a_shader_that_the_environment_plays_has_no_vehicle_variables)
{
    const char *const shaders =
        "class CfgSoundShaders { class Wind { volume = \"rpm\"; }; };\n"
        "class CfgSoundSets { class Set { soundShaders[] = {\"Wind\"}; }; };\n";
    expect_text(findings_in(shaders), "");
    expect_contains(findings_in(text_of(
                        "%sclass CfgEnvSounds { soundSetEnvironment[] = {\"Set\"}; };", shaders)),
                    "'rpm' is not a variable of environment sounds");
}

Test(expression_places, appended_items_are_expressions_and_decibels_are_not)
{
    expect_contains(findings_in("class CfgCloudlets { class A { size[] = {1}; }; class B: A { "
                                "size[] += {\"2 *\"}; }; };"),
                    "[expr/syntax]");
    expect_text(findings_in("class CfgEnvSounds { class Rain { volume = \"db-5\"; }; };"), "");
}
