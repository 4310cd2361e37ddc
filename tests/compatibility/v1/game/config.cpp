class CfgPatches {
    class ships {};
};

class CfgVehicles {
    class Ship {
        mass = 500;
    };
};
