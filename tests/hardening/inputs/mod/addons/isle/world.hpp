class CfgSounds { class Surf { volume = WILD; }; };
