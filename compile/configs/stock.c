#include "compile/configs/stock.h"

static const char *const worlds[] = {"Altis", "Stratis", "Tanoa", "Malden", "Enoch", "VR"};

static const struct {
    const char *name;
    Habitat habitat;
} animals[] = {
    {"Rabbit_F", HABITAT_LAND},
    {"Snake_random_F", HABITAT_LAND},
    {"Snake_vipera_random_F", HABITAT_LAND},
    {"Goat_random_F", HABITAT_LAND},
    {"Sheep_random_F", HABITAT_LAND},
    {"Hen_random_F", HABITAT_LAND},
    {"Cock_random_F", HABITAT_LAND},
    {"Cock_white_F", HABITAT_LAND},
    {"Fin_random_F", HABITAT_LAND},
    {"Alsatian_Random_F", HABITAT_LAND},
    {"CatShark_F", HABITAT_WATER},
    {"Mackerel_F", HABITAT_WATER},
    {"Mullet_F", HABITAT_WATER},
    {"Ornate_random_F", HABITAT_WATER},
    {"Salema_F", HABITAT_WATER},
    {"Tuna_F", HABITAT_WATER},
    {"Turtle_F", HABITAT_WATER},
    {"Seagull", HABITAT_ANY},
    {"Crowe", HABITAT_ANY},
    {"Kestrel_Random_F", HABITAT_ANY},
    {"ButterFly_random", HABITAT_ANY},
    {"DragonFly", HABITAT_ANY},
    {"FireFly", HABITAT_ANY},
    {"HouseFly", HABITAT_ANY},
    {"HoneyBee", HABITAT_ANY},
    {"Cicada", HABITAT_ANY},
    {"Mosquito", HABITAT_ANY},
    {"FxWindGrass1", HABITAT_ANY},
    {"FxWindGrass2", HABITAT_ANY},
    {"FxWindLeaf1", HABITAT_ANY},
    {"FxWindLeaf2", HABITAT_ANY},
    {"FxWindLeaf3", HABITAT_ANY},
    {"FxWindPollen1", HABITAT_ANY},
    {"FxWindPaper1", HABITAT_ANY},
    {"FxWindPlastic1", HABITAT_ANY},
};

bool is_stock_world(Str name)
{
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        if (str_is(name, worlds[i])) return true;
    }
    return false;
}

Habitat stock_habitat(Str species)
{
    for (size_t i = 0; i < COUNT_OF(animals); i++) {
        if (str_is(species, animals[i].name)) return animals[i].habitat;
    }
    return HABITAT_ANY;
}

Str stock_species(Str name)
{
    for (size_t i = 0; i < COUNT_OF(animals); i++) {
        if (str_is(name, animals[i].name)) return str_from(animals[i].name);
    }
    return STR("");
}
