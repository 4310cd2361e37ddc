class CfgWorlds {
    class Isle {
        minHillsAltitude = 5;
        maxHillsAltitude = 20;
        class AmbientA3 {
            maxCost = 40;
            class Near {
                areaSpawnRadius = 30;
                areaMaxRadius = 50;
                spawnCircleRadius = 5;
                spawnInterval = 1;
                class Species {
                    class Rabbit_F {
                        maxCircleCount = "4 * (1 - sea) * (1 - night)";
                        maxWorldCount = 6;
                        cost = 2;
                        spawnCount = 2;
                        groupSpawnRadius = 2;
                        minAlt = -5;
                        maxAlt = 80;
                    };
                    // Between them, these two compile to every instruction.
                    class Seagull: Rabbit_F {
                        maxCircleCount = "(rain factor [0, 2]) * (windy factor [0, 4]) * (1 + night) + (sea factor [0, 8]) + hills + ((rain * windy) factor [0, 2]) + (trees envelope [0, 1, 2, 3]) + 3 * sqrt (abs (sqr houses - sqr forest))";
                    };
                    class Kestrel_Random_F: Rabbit_F {
                        maxCircleCount = "((sqr rain) * (sqr windy) min sqr sea max sqr trees) + 1 / (1 + sqr hills) + (night pow 2) + (rain < windy) + (rain <= sea) - sqr trees / (sqr hills * sqr sea + sqr rain * sqr night + 1) + randomGen deadBody";
                    };
                };
            };
        };
    };
};

class cfgFormations {
    class West {
        class Hook {
            class Fixed {
                Leader[] = {-1, 0, 0, 0};
                Second[] = {0, 1, -1, 0};
            };
            class Pattern {
                Next[] = {-1, 0, -1, 0};
            };
        };
    };
};
