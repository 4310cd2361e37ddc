#include "\shared\sizes.hpp"

class CfgPatches {
    class ferry {
        requiredAddons[] = {"ships"};
    };
};

class CfgVehicles {
    class Ship;
    class Ferry: ship {
        seats = SEATS;;
#ifdef DEBUG
        level = LEVEL;
#endif
        author = "Somebody else";
        displayName = "TODO";
        horn = ;
        lights = {1, 2};
        cargo = {3}; // muster: ignore config/missing-brackets
    }
};

class CfgGauges {
    class Tank {
        needle = "fuel * 2";
    };
    class Oil {
        needle = "oil * 2";
    };
};
// muster: ignore-file preprocessor/undef-unknown
#undef NEVER_DEFINED
