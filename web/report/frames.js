// The recorded frames, and the moments between them. output/report/replay.c gives their form.

// As in output/report/replay.h.
const KIND = {
    door: 0,
    goal: 1,
    animal: 2,
    player: 3,
    soldier: 4,
    patrol: 5,
    member: 6,
    group: 7,
    camera: 8,
};
const EDIT = { keep: 0, drop: 1, change: 2, add: 3 };
const FACINGS = 64;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

// Across a longer gap, a straight line would be made up, so the replay jumps instead.
const LONGEST_GLIDE = 4;

/**
 * @typedef {object} Mark
 * @property {number} serial the same for one thing from frame to frame
 * @property {number} kind
 * @property {number} owner its species, patrol, group or door
 * @property {number} x
 * @property {number} y
 * @property {number} facing in radians, clockwise from north
 * @property {boolean} isFlagged closed, cut off, leaving or unreachable
 *
 * @typedef {{t: number, marks: Mark[]}} Frame
 */

class FrameReader {
    /** @param {ReplayData} replay */
    constructor(replay) {
        this.text = replay.frames;
        this.grain = replay.grain;
        this.offset = 0;
        this.serials = 0;
    }

    unsigned() {
        for (let value = 0, weight = 1; ; weight *= 32) {
            const digit = DIGITS.indexOf(this.text[this.offset++]);
            if (digit < 0) throw new Error("the replay is damaged");
            value += (digit % 32) * weight;
            if (digit < 32) return value;
        }
    }

    distance() {
        const value = this.unsigned();
        return (value % 2 ? -(value + 1) / 2 : value / 2) * this.grain;
    }

    /**
     * @param {Pick<Mark, "serial" | "kind" | "owner" | "x" | "y">} before
     * @returns {Mark}
     */
    changed({ serial, kind, owner, x, y }) {
        const east = this.distance();
        const north = this.distance();
        const pose = this.unsigned();
        const facing = (2 * Math.PI * (pose % FACINGS)) / FACINGS;
        return {
            serial,
            kind,
            owner,
            x: x + east,
            y: y + north,
            facing,
            isFlagged: pose >= FACINGS,
        };
    }

    added() {
        const kind = this.unsigned();
        return this.changed({ serial: this.serials++, kind, owner: this.unsigned(), x: 0, y: 0 });
    }

    /**
     * @param {Frame} before
     * @returns {Frame}
     */
    frame(before) {
        const t = this.unsigned() / 1e6;
        const marks = [];
        for (let next = 0, word = this.unsigned(); word > 0; word = this.unsigned()) {
            const edit = word % 4;
            for (let left = word >> 2; left > 0; left--) {
                if (edit === EDIT.keep) marks.push(before.marks[next]);
                if (edit === EDIT.change) marks.push(this.changed(before.marks[next]));
                if (edit === EDIT.add) marks.push(this.added());
                else next++;
            }
        }
        return { t, marks };
    }
}

/** @param {ReplayData} replay */
function readFrames(replay) {
    const reader = new FrameReader(replay);
    const frames = [reader.frame({ t: 0, marks: [] })];
    while (reader.offset < reader.text.length) frames.push(reader.frame(frames[frames.length - 1]));
    return frames;
}

/**
 * @param {Frame[]} frames
 * @param {number} time
 * @returns {Frame}
 */
function frameAt(frames, time) {
    const index = lastDue(frames, time);
    const [before, after] = frames.slice(index, index + 2);
    if (!after || after.t - before.t > LONGEST_GLIDE) return before;
    const share = (time - before.t) / (after.t - before.t);
    const later = new Map(after.marks.map((mark) => [mark.serial, mark]));
    const marks = before.marks.map((mark) => {
        const to = later.get(mark.serial);
        if (!to || to === mark || mark.kind === KIND.goal) return mark;
        return {
            ...mark,
            x: mark.x + share * (to.x - mark.x),
            y: mark.y + share * (to.y - mark.y),
        };
    });
    return { t: time, marks };
}

/**
 * A box round the points, or round the origin if there are none.
 * @param {Point[]} points
 * @returns {Box}
 */
function boxAround(points) {
    const { x, y } = points[0] || { x: 0, y: 0 };
    const box = { west: x, east: x, south: y, north: y };
    for (const point of points) {
        box.west = Math.min(box.west, point.x);
        box.east = Math.max(box.east, point.x);
        box.south = Math.min(box.south, point.y);
        box.north = Math.max(box.north, point.y);
    }
    return box;
}

/** @param {Box} box */
function cornersOf(box) {
    return [
        { x: box.west, y: box.south },
        { x: box.east, y: box.north },
    ];
}

/**
 * The ways that the camera and each group went.
 * @typedef {{kind: number, owner: number, places: (Point & {t: number})[]}} Trail
 * @param {Frame[]} frames
 */
function trailsOf(frames) {
    /** @type {Map<number, Trail>} */
    const trails = new Map();
    for (const { t, marks } of frames) {
        for (const { serial, kind, owner, x, y } of marks) {
            if (kind !== KIND.group && kind !== KIND.camera) continue;
            const trail = trails.get(serial) || { kind, owner, places: [] };
            const last = trail.places[trail.places.length - 1];
            if (!last || last.x !== x || last.y !== y) trail.places.push({ t, x, y });
            trails.set(serial, trail);
        }
    }
    return trails;
}

/**
 * For each kind, the owners that are ever seen, in order.
 * @param {Frame[]} frames
 */
function ownersOf(frames) {
    const seen = Object.values(KIND).map(() => /** @type {Set<number>} */ (new Set()));
    for (const { marks } of frames) for (const { kind, owner } of marks) seen[kind].add(owner);
    return seen.map((owners) => [...owners].sort((a, b) => a - b));
}
