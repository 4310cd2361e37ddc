// Draws one moment of the replay on the canvas that lies over the ground.

const SHAPES = {
    dot: new Path2D("M1 0A1 1 0 1 1 1 -.001Z"),
    lens: new Path2D("M1 0A1 1 0 1 1 1 -.001ZM.25 0A.25 .25 0 1 0 .25 .001Z"),
    arrow: new Path2D("M0 -1.35L1.05 1.1L0 .55L-1.05 1.1Z"),
    diamond: new Path2D("M0 -1.3L1.3 0L0 1.3L-1.3 0Z"),
    square: new Path2D("M-1 -1H1V1H-1Z"),
    flag: new Path2D("M-.15 0V-3H2.1L1.5 -2.3L2.1 -1.6H.2V0Z"),
    cone: new Path2D("M0 0L-.57 -.82A1 1 0 0 1 .57 -.82Z"),
};

// From this many pixels to a metre, relief is too smooth to show that the view moves.
const BLURRED = 3;
const MOST_TRAILS = 32;
const MOST_LABELS = 40;
const LABEL = { height: 17, padding: 5, letters: 24, font: "600 11px system-ui, sans-serif" };

class Painter {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {View} view
     * @param {Cast} cast
     * @param {RunReport} report
     */
    constructor(canvas, view, cast, report) {
        const pen = canvas.getContext("2d");
        if (!pen) throw new Error("this browser cannot draw on a canvas");
        this.pen = pen;
        this.view = view;
        this.cast = cast;
        this.report = report;
    }

    /**
     * @param {Frame} frame
     * @param {Map<number, Trail>} trails
     */
    paint({ t, marks }, trails) {
        const ink = getComputedStyle(this.pen.canvas).color;
        const { kind } = this.report.ground;
        // Frames that are far apart give only a rough trail, of which a little is enough.
        const length = this.report.replay.interval > LONGEST_GLIDE ? 8 : 1500;
        this.clear();
        if (kind === "flat" || (kind === "terrain" && this.view.scale > BLURRED)) this.grid(ink);
        for (const mark of marks.filter(({ serial }) => trails.has(serial)).slice(-MOST_TRAILS)) {
            const { places } = /** @type {Trail} */ (trails.get(mark.serial));
            const end = lastDue(places, t) + 1;
            const way = [...places.slice(Math.max(end - length, 0), end), mark];
            if (mark.kind === KIND.camera) this.surroundings(mark, way, ink);
            else this.bearing(mark, way, marks);
        }
        for (const mark of marks) this.mark(mark);
        this.labels(marks);
    }

    clear() {
        const { pen, view } = this;
        pen.canvas.width = Math.round(view.width * devicePixelRatio);
        pen.canvas.height = Math.round(view.height * devicePixelRatio);
        pen.scale(devicePixelRatio, devicePixelRatio);
        pen.lineJoin = "round";
    }

    /**
     * Strokes the path that has been begun.
     * @param {string} colour
     * @param {number} opacity
     * @param {number} width
     * @param {number[]} dashes
     */
    stroke(colour, opacity, width, dashes = []) {
        const { pen } = this;
        pen.save();
        Object.assign(pen, { strokeStyle: colour, globalAlpha: opacity, lineWidth: width });
        pen.setLineDash(dashes);
        pen.stroke();
        pen.restore();
    }

    /** @param {Point[]} places */
    trace(places) {
        this.pen.beginPath();
        for (const { x, y } of places.map((place) => this.view.toScreen(place)))
            this.pen.lineTo(x, y);
    }

    /** @param {string} ink */
    grid(ink) {
        const { pen, view } = this;
        const gap = scaleBarLength(view) * view.scale;
        const origin = view.toScreen({ x: 0, y: 0 });
        pen.beginPath();
        for (let x = origin.x % gap; x < view.width; x += gap)
            pen.rect(Math.round(x), 0, 1, view.height);
        for (let y = origin.y % gap; y < view.height; y += gap)
            pen.rect(0, Math.round(y), view.width, 1);
        Object.assign(pen, { fillStyle: ink, globalAlpha: 0.08 });
        pen.fill();
        pen.globalAlpha = 1;
    }

    /**
     * The camera's trail, its field of view, and the rings that animals spawn on.
     * @param {Mark} camera
     * @param {Point[]} way
     * @param {string} ink
     */
    surroundings(camera, way, ink) {
        const { pen, view } = this;
        const at = view.toScreen(camera);
        this.trace(way);
        this.stroke(COLOURS.camera, 0.75, 1.5);
        for (const radius of this.report.replay.rings) {
            pen.beginPath();
            pen.arc(at.x, at.y, radius * view.scale, 0, 2 * Math.PI);
            this.stroke(ink, 0.35, 1);
        }
        this.stamp(SHAPES.cone, camera, 34, `${COLOURS.camera}66`, camera.facing, 0);
    }

    /**
     * A group's trail, and the straight line to its goal.
     * @param {Mark} group
     * @param {Point[]} way
     * @param {Mark[]} marks
     */
    bearing(group, way, marks) {
        const colour = this.cast.groupColour(group.owner);
        this.trace(way);
        this.stroke("#fff", 0.45, 4);
        this.stroke(colour, 0.9, 2);
        const goal = marks.find(({ kind, owner }) => kind === KIND.goal && owner === group.owner);
        if (!goal) return;
        this.trace([group, goal]);
        this.stroke("#fff", 0.45, 3.5, [3, 5]);
        this.stroke(goal.isFlagged ? COLOURS.closed : colour, 0.85, 1.5, [3, 5]);
    }

    /**
     * @param {Path2D} shape
     * @param {Point} place
     * @param {number} size in pixels
     * @param {string} colour
     */
    stamp(shape, place, size, colour, facing = 0, outline = 0.8) {
        const { pen, view } = this;
        const { x, y } = view.toScreen(place);
        const margin = 3 * size;
        if (x < -margin || y < -margin || x > view.width + margin || y > view.height + margin)
            return;
        pen.save();
        pen.translate(x, y);
        pen.rotate(facing);
        pen.scale(size, size);
        Object.assign(pen, {
            fillStyle: colour,
            strokeStyle: COLOURS.outline,
            lineWidth: (2 * outline) / size,
        });
        if (outline > 0) pen.stroke(shape);
        pen.fill(shape);
        pen.restore();
    }

    /** @param {Mark} mark */
    mark(mark) {
        const { kind, owner, facing, isFlagged } = mark;
        const body = clamp((0.45 * this.view.scale) / this.report.replay.metres_per_unit, 3, 8);
        const team = this.cast.groupColour(owner);
        switch (kind) {
            case KIND.animal:
                return this.stamp(SHAPES.dot, mark, body, this.cast.speciesColour(owner));
            case KIND.player:
                return this.stamp(SHAPES.diamond, mark, body, COLOURS.player);
            case KIND.soldier:
                return this.stamp(SHAPES.dot, mark, body - 0.5, COLOURS.patrol);
            case KIND.patrol:
                return this.stamp(
                    SHAPES.arrow,
                    mark,
                    body + 2,
                    isFlagged ? NEUTRAL : COLOURS.patrol,
                    facing,
                );
            case KIND.member:
                return this.stamp(SHAPES.arrow, mark, body + 1, isFlagged ? NEUTRAL : team, facing);
            case KIND.goal:
                return this.stamp(SHAPES.flag, mark, 6, team);
            case KIND.door:
                return this.door(mark);
            case KIND.camera:
                return this.stamp(SHAPES.lens, mark, 7, COLOURS.camera);
            default:
                return undefined; // a group has a label instead
        }
    }

    /** @param {Mark} door which on a terrain is a zone */
    door(door) {
        const { pen, view } = this;
        const colour = door.isFlagged ? COLOURS.closed : COLOURS.open;
        const zone = (this.report.ground.zones || [])[door.owner - 1];
        this.stamp(SHAPES.square, door, zone ? 3 : 5, colour);
        if (!zone) return;
        const { west, east, south, north, radius } = zone;
        pen.beginPath();
        [
            [east, south],
            [west, south],
            [west, north],
            [east, north],
        ].forEach(([x, y], quarter) => {
            const corner = view.toScreen({ x, y });
            const start = (quarter * Math.PI) / 2;
            pen.arc(corner.x, corner.y, radius * view.scale, start, start + Math.PI / 2);
        });
        pen.closePath();
        pen.fillStyle = `${colour}40`;
        if (door.isFlagged) pen.fill();
        this.stroke(door.isFlagged ? colour : "#fff", 0.7, 1.5, door.isFlagged ? [] : [2, 4]);
    }

    /**
     * Names the groups, and then the patrols, as far as there is room.
     * @param {Mark[]} marks
     */
    labels(marks) {
        const { pen, view, cast } = this;
        const taken = view.covered();
        Object.assign(pen, { font: LABEL.font, textBaseline: "middle" });
        for (const mark of marks
            .filter(({ kind }) => kind === KIND.group || kind === KIND.patrol)
            .reverse()) {
            const { x, y } = view.toScreen(mark);
            if (x < 0 || y < 0 || x > view.width || y > view.height || taken.length >= MOST_LABELS)
                continue;
            const isGroup = mark.kind === KIND.group;
            const letters = [...ownerName(mark, cast)];
            const text =
                letters.slice(0, LABEL.letters).join("") +
                (letters.length > LABEL.letters ? "…" : "");
            const width = pen.measureText(text).width + 2 * LABEL.padding;
            const left = clamp(x - width / 2, 0, view.width - width);
            const top = Math.max(y - (isGroup ? 39 : 30), 0);
            const plate = new DOMRect(left, top, width, LABEL.height);
            if (taken.some((other) => overlap(plate, other))) continue;
            taken.push(plate);
            pen.fillStyle = isGroup ? cast.groupColour(mark.owner) : `${COLOURS.outline}b0`;
            pen.fillRect(plate.x, plate.y, plate.width, plate.height);
            pen.fillStyle = "#fff";
            pen.fillText(text, plate.x + LABEL.padding, plate.y + LABEL.height / 2 + 0.5);
        }
    }
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function overlap(a, b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * In the ground's unit. The squares of the grid are as long.
 * @param {View} view
 */
function scaleBarLength(view) {
    return roundStep(60 / view.scale);
}
