// The map of the replay: what it follows, its scale bar and its tooltips.

const HOVER_REACH = 12; // pixels
const CLOSEST_REACH = 18; // metres round what is followed
const MOST_TARGETS = 200; // of a kind

class Stage {
    /**
     * @param {RunReport} report
     * @param {Cast} cast
     * @param {Frame[]} frames
     * @param {Clock} clock
     */
    constructor(report, cast, frames, clock) {
        const owners = ownersOf(frames);
        const canvas = part("marks", HTMLCanvasElement);
        this.report = report;
        this.cast = cast;
        this.frames = frames;
        this.clock = clock;
        this.trails = trailsOf(frames);
        this.shown = frameAt(frames, clock.time);
        this.view = new View(section("map"), report.replay.grain);
        this.painter = new Painter(canvas, this.view, cast, report);
        this.chooser = part("follow", HTMLSelectElement); // its values are from targetKey
        this.everything = boxAround(
            frames.flatMap(({ marks }) => (marks.length > 0 ? cornersOf(boxAround(marks)) : [])),
        );
        this.refreshTip = offerTip(canvas, (event) =>
            event.buttons ? [] : this.describe(this.view.pixelOf(event)),
        );

        layGround(report.ground);
        this.offerTargets(owners);
        this.fit();
        this.view.leastScale = this.view.scale / 4;
        section("legend").append(...drawLegend(owners, cast, report.ground));
        if (this.isMostlyJourney(owners)) this.followNext();
        listenForGestures(canvas, this.view, (isPan) => (isPan ? this.letGo() : this.draw()));
        new ResizeObserver(() => {
            this.view.measure();
            this.draw();
        }).observe(section("map"));
        matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
        clock.follow(() => this.draw());
    }

    /** @param {number[][]} owners */
    offerTargets(owners) {
        for (const kind of [KIND.camera, KIND.group, KIND.patrol]) {
            for (const owner of owners[kind].slice(0, MOST_TARGETS)) {
                const name =
                    kind === KIND.camera ? "the camera" : ownerName({ kind, owner }, this.cast);
                this.chooser.add(new Option(`Follow ${name}`, targetKey({ kind, owner })));
            }
        }
        this.chooser.hidden = this.chooser.length === 1;
        this.chooser.addEventListener("change", () => this.closeIn());
    }

    /**
     * On flat ground, a camera that goes far would be a speck on a line.
     * @param {number[][]} owners
     */
    isMostlyJourney(owners) {
        const { ground, replay } = this.report;
        const { west, east, south, north } = this.everything;
        const goesFar = Math.max(east - west, north - south) > 3 * Math.max(...replay.rings);
        const isAlone = owners[KIND.group].length === 0 && owners[KIND.patrol].length === 0;
        return ground.kind === "flat" && owners[KIND.camera].length > 0 && isAlone && goesFar;
    }

    target() {
        const key = this.chooser.value;
        return key ? this.shown.marks.find((mark) => targetKey(mark) === key) : undefined;
    }

    followNext() {
        this.chooser.selectedIndex = (this.chooser.selectedIndex + 1) % this.chooser.length;
        this.closeIn();
    }

    // Zooms to suit what is followed.
    closeIn() {
        const target = this.target();
        if (target) {
            const { rings, metres_per_unit } = this.report.replay;
            const isCamera = target.kind === KIND.camera;
            const followers = target.kind === KIND.group ? KIND.member : KIND.soldier;
            const spread = this.shown.marks
                .filter(({ kind, owner }) => kind === followers && owner === target.owner)
                .map((member) => 2 * distanceBetween(member, target));
            const reach = Math.max(CLOSEST_REACH / metres_per_unit, ...(isCamera ? rings : spread));
            this.view.fit({ west: -reach, east: reach, south: -reach, north: reach }, 0.8);
        }
        this.draw();
    }

    letGo() {
        this.chooser.selectedIndex = 0;
        this.draw();
    }

    fit() {
        const { kind, box = this.everything } = this.report.ground;
        const whole = boxAround([...cornersOf(box), ...cornersOf(this.everything)]);
        this.view.fit(whole, kind === "terrain" || kind === "picture" ? 1 : 0.85);
        this.letGo();
    }

    /** @param {number} factor */
    zoom(factor) {
        this.view.zoom(factor);
        this.draw();
    }

    /** @param {Point} pixels */
    pan(pixels) {
        this.view.pan(pixels);
        this.letGo();
    }

    draw() {
        const { view } = this;
        this.shown = frameAt(this.frames, this.clock.time);
        view.centre = this.target() || view.centre;
        const corner = view.toWorld({ x: 0, y: 0 });
        const viewBox = [
            corner.x,
            -corner.y,
            view.width / view.scale,
            view.height / view.scale,
        ].join(" ");
        const ground = part("ground", SVGSVGElement);
        if (ground.getAttribute("viewBox") !== viewBox) ground.setAttribute("viewBox", viewBox);
        this.painter.paint(this.shown, this.trails);
        this.refreshTip();

        const length = scaleBarLength(view);
        const { unit } = this.report.replay;
        section("scale").style.width = `${length * view.scale}px`;
        section("scale").textContent =
            unit === "m" && length >= 1000
                ? `${numberText(length / 1000)} km`
                : `${numberText(length)} ${unit}`;
    }

    /**
     * The mark that is nearest to a pixel, if any is near.
     * @param {Point} pixel
     * @returns {Content[]}
     */
    describe(pixel) {
        const away = (/** @type {Mark} */ mark) => distanceBetween(this.view.toScreen(mark), pixel);
        const [mark] = this.shown.marks
            .filter((near) => near.kind !== KIND.group && away(near) < HOVER_REACH)
            .sort((a, b) => away(a) - away(b));
        if (!mark) return [];
        const place = `x ${numberText(mark.x)}, y ${numberText(mark.y)}`;
        return [element("strong", "", markText(mark, this.cast)), place];
    }
}

/** @param {Ground} ground */
function layGround({ kind, sea, keys }) {
    const map = section("map");
    map.prepend(part("ground", SVGSVGElement));
    map.classList.add(kind);
    map.classList.toggle("server", keys !== undefined);
    if (sea === undefined) return;
    map.classList.add("island");
    map.style.background = colourText(sea);
}

/**
 * What the view follows is a kind and an owner, so that it finds a patrol again when that respawns.
 * @param {Pick<Mark, "kind" | "owner">} mark
 */
function targetKey({ kind, owner }) {
    return `${kind} ${owner}`;
}
