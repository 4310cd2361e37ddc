#include "\macros.hpp"
class CfgPatches { class isle { units[] = {}; requiredAddons[] = {"game", "boats"}; }; };
__EXEC(s = format ["%1", [1] + [2]])
class CfgVehicles {
    class Boat;
    class JOIN(Fer,ry): Boat { name = "TODO"; seats[] += {__EVAL(s)}; }; // muster: ignore custom
};
class CfgGauges { class Tank { needle = "fuel * 2"; }; };
#include "\x\isle\world.hpp"
