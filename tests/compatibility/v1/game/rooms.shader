textures/rooms/mist
{
    surfaceparm nonsolid
}
