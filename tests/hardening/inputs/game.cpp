class CfgPatches { class game {}; };
class CfgVehicles { class Boat { seats[] = {1, {2.5, "three"}}; }; class Raft: Boat { mass = 2; }; };
