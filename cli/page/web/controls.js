// What drives the replay: buttons, the timeline with its events, and the keyboard.

const SPEEDS = [0.25, 0.5, 1, 2, 5, 10, 20, 60, 120, 300, 1200, 3600];
const SECONDS_TO_WATCH = 90; // at the speed that is chosen at first
const MOST_DIAMONDS = 30;
const ZOOM_STEP = 1.5;
const PAN_STEP = 60; // pixels

/** @param {Clock} clock */
function setUpTransport(clock) {
    const scrubber = part("scrubber", HTMLInputElement);
    const speeds = part("speed", HTMLSelectElement);
    const button = section("play");
    clock.speed =
        SPEEDS.find((speed) => speed >= Math.max(clock.duration / SECONDS_TO_WATCH, 1)) || 3600;
    speeds.append(
        ...SPEEDS.map(
            (speed) => new Option(`${speed}×`, String(speed), false, speed === clock.speed),
        ),
    );
    speeds.addEventListener("change", () => (clock.speed = Number(speeds.value)));
    scrubber.max = String(clock.duration);
    scrubber.addEventListener("input", () => clock.seek(scrubber.valueAsNumber));
    button.addEventListener("click", () => clock.toggle());
    section("end").textContent = clockText(clock.duration, clock.duration);
    section("now").style.minWidth = `${clockText(clock.duration, clock.duration).length}ch`;
    clock.follow(() => {
        scrubber.valueAsNumber = clock.time;
        scrubber.style.setProperty("--share", cssPercent(clock.share));
        scrubber.ariaValueText = section("now").textContent = clockText(clock.time, clock.duration);
        button.ariaLabel = clock.isPlaying ? "Pause" : "Play";
        button.classList.toggle("playing", clock.isPlaying);
    });
}

/**
 * Events of a tone are diamonds if there are few, and otherwise ticks.
 * @param {RunEvent[]} events
 * @param {number} duration
 */
function drawEventMarks(events, duration) {
    return ["minor", "good", "plain", "bad"].flatMap((tone) => {
        const alike = events.filter((event) => event.tone === tone);
        const shape = tone === "minor" || alike.length > MOST_DIAMONDS ? "tick" : "diamond";
        return alike.map(({ t }) => {
            const mark = element("i", `${tone} ${shape}`);
            mark.style.left = cssPercent(duration > 0 ? t / duration : 0);
            return mark;
        });
    });
}

/**
 * A mark on the timeline for each event, and a caption on the map for those that have just been.
 * @param {RunEvent[]} events
 * @param {Clock} clock
 */
function setUpEvents(events, clock) {
    const strip = section("events");
    const line = (/** @type {RunEvent} */ event) =>
        element(
            "div",
            `event ${event.tone}`,
            element("time", "", clockText(event.t, clock.duration)),
            `${event.name} ${event.verb}`,
        );
    const near = (/** @type {MouseEvent} */ pointer) => {
        const time = shareAcross(pointer, strip) * clock.duration;
        const away = (/** @type {RunEvent} */ event) => Math.abs(event.t - time);
        return events
            .filter((event) => away(event) <= (6 * clock.duration) / strip.clientWidth)
            .sort((a, b) => away(a) - away(b));
    };
    strip.append(...drawEventMarks(events, clock.duration));
    offerTip(strip, (pointer) =>
        near(pointer)
            .slice(0, 8)
            .sort((a, b) => a.t - b.t)
            .map(line),
    );
    strip.addEventListener("click", (pointer) =>
        near(pointer)
            .slice(0, 1)
            .forEach(({ t }) => clock.seek(t)),
    );
    clock.follow(() => {
        const end = lastDue(events, clock.time) + 1;
        const recent = events
            .slice(Math.max(end - 3, 0), end)
            .filter(({ t }) => clock.time - t < 4 * clock.speed);
        section("news").replaceChildren(...recent.map(line));
    });
}

/**
 * @param {Clock} clock
 * @param {Stage} stage
 * @param {RunEvent[]} events
 * @returns {Record<string, () => void>}
 */
function keyActions(clock, stage, events) {
    const speeds = part("speed", HTMLSelectElement);
    const changeSpeed = (/** @type {number} */ by) => {
        speeds.selectedIndex = clamp(speeds.selectedIndex + by, 0, SPEEDS.length - 1);
        clock.speed = Number(speeds.value);
    };
    const goToEvent = (/** @type {number} */ index) =>
        clock.seek(index < 0 ? 0 : index < events.length ? events[index].t : clock.duration);
    return {
        " ": () => clock.toggle(),
        ArrowLeft: () => clock.seek(clock.time - clock.speed),
        ArrowRight: () => clock.seek(clock.time + clock.speed),
        Home: () => clock.seek(0),
        End: () => clock.seek(clock.duration),
        p: () => goToEvent(lastDue(events, clock.time - 1e-6)),
        n: () => goToEvent(lastDue(events, clock.time) + 1),
        "<": () => changeSpeed(-1),
        ">": () => changeSpeed(1),
        "+": () => stage.zoom(ZOOM_STEP),
        "=": () => stage.zoom(ZOOM_STEP),
        "-": () => stage.zoom(1 / ZOOM_STEP),
        0: () => stage.fit(),
        f: () => stage.followNext(),
        w: () => stage.pan({ x: 0, y: PAN_STEP }),
        a: () => stage.pan({ x: PAN_STEP, y: 0 }),
        s: () => stage.pan({ x: 0, y: -PAN_STEP }),
        d: () => stage.pan({ x: -PAN_STEP, y: 0 }),
    };
}

/**
 * Whether the element that has the focus needs the key for itself.
 * @param {KeyboardEvent} event
 */
function isSpokenFor({ target, key, ctrlKey, altKey, metaKey }) {
    if (ctrlKey || altKey || metaKey || !(target instanceof Element)) return true;
    return target.matches(key === " " ? "select, .scroller, button, summary" : "select, .scroller");
}

/**
 * @param {Clock} clock
 * @param {Stage} stage
 * @param {RunEvent[]} events
 */
function setUpControls(clock, stage, events) {
    const actions = new Map(Object.entries(keyActions(clock, stage, events)));
    setUpTransport(clock);
    setUpEvents(events, clock);
    section("zoom-in").addEventListener("click", () => stage.zoom(ZOOM_STEP));
    section("zoom-out").addEventListener("click", () => stage.zoom(1 / ZOOM_STEP));
    section("fit").addEventListener("click", () => stage.fit());
    document.addEventListener("keydown", (event) => {
        const action = actions.get(event.key);
        const isInSight = section("replay").getBoundingClientRect().bottom > 0;
        if (!action || !isInSight || isSpokenFor(event)) return;
        event.preventDefault();
        action();
    });
}
