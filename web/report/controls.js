// What drives the replay: buttons, the scrubber and the keyboard.

const SPEEDS = [0.25, 0.5, 1, 2, 5, 10, 20, 60, 120, 300, 1200, 3600];
const SECONDS_TO_WATCH = 90; // at the speed that is chosen at first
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
 * @param {Clock} clock
 * @param {Stage} stage
 * @param {Moment[]} moments
 * @returns {Record<string, () => void>}
 */
function keyActions(clock, stage, moments) {
    const speeds = part("speed", HTMLSelectElement);
    const changeSpeed = (/** @type {number} */ by) => {
        speeds.selectedIndex = clamp(speeds.selectedIndex + by, 0, SPEEDS.length - 1);
        clock.speed = Number(speeds.value);
    };
    const goToMoment = (/** @type {number} */ index) =>
        clock.seek(index < 0 ? 0 : index < moments.length ? moments[index].t : clock.duration);
    return {
        " ": () => clock.toggle(),
        ArrowLeft: () => clock.seek(clock.time - clock.speed),
        ArrowRight: () => clock.seek(clock.time + clock.speed),
        Home: () => clock.seek(0),
        End: () => clock.seek(clock.duration),
        p: () => goToMoment(lastDue(moments, clock.time - 1e-6)),
        n: () => goToMoment(lastDue(moments, clock.time) + 1),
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
 * Whether the browser, or the element that has the focus, needs the key for itself. A list needs
 * none of ours: it has the up and down arrows and Enter.
 * @param {KeyboardEvent} event
 */
function isSpokenFor({ target, key, ctrlKey, altKey, metaKey }) {
    if (ctrlKey || altKey || metaKey || !(target instanceof Element)) return true;
    if (key === " ") return target.matches(".scroller, button");
    return key.length > 1 && target.matches(".scroller");
}

/**
 * A letter counts in either case. One of another alphabet counts as the Latin one on its key.
 * @param {KeyboardEvent} event
 */
function keyName({ key, code }) {
    if (key.length > 1) return key;
    return (key > "~" && code.startsWith("Key") ? code.slice(-1) : key).toLowerCase();
}

/**
 * @param {Clock} clock
 * @param {Stage} stage
 * @param {Moment[]} moments
 */
function setUpControls(clock, stage, moments) {
    const actions = new Map(Object.entries(keyActions(clock, stage, moments)));
    setUpTransport(clock);
    section("zoom-in").addEventListener("click", () => stage.zoom(ZOOM_STEP));
    section("zoom-out").addEventListener("click", () => stage.zoom(1 / ZOOM_STEP));
    section("fit").addEventListener("click", () => stage.fit());
    document.addEventListener("keydown", (event) => {
        const action = actions.get(keyName(event));
        const isInSight = section("replay").getBoundingClientRect().bottom > 0;
        if (!action || !isInSight || isSpokenFor(event)) return;
        event.preventDefault();
        action();
    });
}
