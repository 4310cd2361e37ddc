class CfgPatches {
    class harbour_boats {
        units[] = {"harbour_ferry"};
        weapons[] = {};
        requiredAddons[] = {"A3_Boat_F"};
    };
};

class CfgVehicles {
    class Ship_F;
    class harbour_ferry: Ship_F {
        scope = 2;
        maxSpeed = 30;
    };
};
