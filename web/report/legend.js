// What the marks of the replay mean.

const MOST_KEYS = 12; // for species, and for groups

/**
 * @param {Pick<Mark, "kind" | "owner">} mark of a group or a patrol
 * @param {Cast} cast
 */
function ownerName({ kind, owner }, cast) {
    return kind === KIND.group ? cast.groupName(owner) : cast.patrolName(owner);
}

/**
 * @param {Mark} mark
 * @param {Cast} cast
 */
function markText({ kind, owner, isFlagged }, cast) {
    switch (kind) {
        case KIND.animal:
            return cast.speciesName(owner);
        case KIND.player:
            return "A player";
        case KIND.soldier:
            return `A soldier of ${cast.patrolName(owner)}`;
        case KIND.patrol:
            return `Patrol ${cast.patrolName(owner)}${isFlagged ? ", leaving" : ""}`;
        case KIND.member:
            return `A member of ${cast.groupName(owner)}${isFlagged ? ", cut off" : ""}`;
        case KIND.goal:
            return `The goal of ${cast.groupName(owner)}${isFlagged ? ", unreachable" : ""}`;
        case KIND.door:
            return isFlagged ? "Closed" : "Open";
        default:
            return "The camera";
    }
}

/** @param {number} colour as 0xRRGGBB */
function colourText(colour) {
    return `#${colour.toString(16).padStart(6, "0")}`;
}

/**
 * A key for each sort of thing that is ever seen.
 * @param {number[][]} owners
 * @param {Cast} cast
 * @param {Ground} ground
 */
function drawLegend(owners, cast, ground) {
    const door = ground.zones ? "zone" : "door";
    const each = (/** @type {number} */ kind) => owners[kind].slice(0, MOST_KEYS);
    const any = (/** @type {number} */ kind, /** @type {string[][]} */ ...keys) =>
        owners[kind].length > 0 ? keys : [];
    return [
        ...any(KIND.camera, ["camera", COLOURS.camera, "lens"], ["spawn ring", NEUTRAL, "ring"]),
        ...any(KIND.player, ["player", COLOURS.player, "diamond"]),
        ...any(KIND.patrol, ["patrol", COLOURS.patrol, "arrow"], ["leaving", NEUTRAL, "arrow"]),
        ...any(KIND.soldier, ["soldier", COLOURS.patrol, "dot"]),
        ...each(KIND.group).map((i) => [cast.groupName(i), cast.groupColour(i), "arrow"]),
        ...any(KIND.goal, ["goal", NEUTRAL, "flag"]),
        ...any(
            KIND.door,
            [`open ${door}`, COLOURS.open, ""],
            [`closed ${door}`, COLOURS.closed, ""],
        ),
        ...each(KIND.animal).map((i) => [cast.speciesName(i), cast.speciesColour(i), "dot"]),
        ...(ground.keys || []).map(({ name, colour, shape }) => [name, colourText(colour), shape]),
    ].map(([name, colour, shape]) =>
        element("div", "key", swatch(colour, shape), element("span", "", name)),
    );
}
