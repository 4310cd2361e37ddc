class CfgWorlds { class Isle { class AmbientA3 {
    maxCost = 10;
    class Near {
        areaSpawnRadius = 12; areaMaxRadius = 20; spawnCircleRadius = 3; spawnInterval = 1;
        class Species {
            class Seagull {
                maxCircleCount = "1 + 2 * meadow * (rain factor [1, 0])";
                maxWorldCount = 3; cost = 1; spawnCount = 2; groupSpawnRadius = 1;
            };
        };
    };
}; }; };
class cfgFormations { class West { class Pair {
    class Fixed { Leader[] = {-1, 0, 0, 0}; };
    class Pattern { Next[] = {-1, 1, -1, "pi / 2"}; };
}; }; };
