// The fault: requiredAddons lacks "harbour_boats", so nothing makes this patch load after it.
class CfgPatches {
    class harbour_fast_ferry {
        units[] = {};
        weapons[] = {};
        requiredAddons[] = {"A3_Boat_F"};
    };
};

class CfgVehicles {
    class Ship_F;
    class harbour_ferry: Ship_F {
        maxSpeed = 55;
    };
};
