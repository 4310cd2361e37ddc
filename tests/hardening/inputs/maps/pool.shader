textures/pool/blue
{
    surfaceparm water
}
