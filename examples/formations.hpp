// An entry is {reference, x, z, angle}: the slot that it is placed from, how many spacings to the
// right and ahead of that it is, and the way that its unit watches, in radians.
class cfgFormations
{
    class West
    {
        // A point man, the leader behind him, and two arms that trail outwards.
        class Arrow
        {
            class Fixed
            {
                Leader[] = {-1, 0, 0, 0};
                Point[] = {0, 0, 2, 0};
                LeftShoulder[] = {1, -1, -1, -0.5};
                RightShoulder[] = {1, 1, -1, 0.5};
            };
            class Pattern
            {
                Left[] = {-2, -0.5, -1, "-pi / 2"};
                Right[] = {-1, 0.5, -1, "pi / 2"};
            };
        };
    };
    class East: West {};
};
