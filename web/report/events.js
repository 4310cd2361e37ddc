// The run's events: their marks on the timeline, their tooltip and their captions.

/**
 * The events that have the same time on the page's clock. They are always shown together.
 * @typedef {object} Moment
 * @property {number} start the time of its first event
 * @property {number} t the time of its last
 * @property {RunEvent[]} events
 */

const MOST_DIAMONDS = 30;
const MOST_NAMES_FIRST = 3; // a longer list comes after its verb
const EVENT_REACH = 6; // pixels
const CAPTION_SECONDS = 4; // of playing
// Further moments are shown only as far as all have no more events than this.
const EVENTS_IN_CAPTIONS = 3;
const EVENTS_IN_TIP = 8;

/**
 * In order of time, and with patrols named as everywhere else on the page.
 * @param {RunEvent[]} events
 * @param {Cast} cast
 * @param {number} duration
 */
function momentsOf(events, cast, duration) {
    /** @type {Moment[]} */
    const moments = [];
    for (const event of [...events].sort((a, b) => a.t - b.t)) {
        const { t, patrol } = event;
        const isListed = patrol !== undefined && cast.patrols.has(patrol);
        const last = moments[moments.length - 1];
        if (!last || clockText(last.t, duration) !== clockText(t, duration))
            moments.push({ start: t, t, events: [] });
        const moment = moments[moments.length - 1];
        moment.t = t;
        moment.events.push(isListed ? { ...event, name: cast.patrolName(patrol) } : event);
    }
    return moments;
}

/**
 * The items that have the same key, in the order that the keys first come.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 */
function groupsOf(items, keyOf) {
    /** @type {Map<string, Item[]>} */
    const groups = new Map();
    for (const item of items) {
        const group = groups.get(keyOf(item)) || [];
        groups.set(keyOf(item), group);
        group.push(item);
    }
    return [...groups.values()];
}

/**
 * One sentence, such as "Mill road, #3 ×2 are forced out by the Global cap".
 * @param {RunEvent[]} alike which differ only in whom they happen to
 */
function eventsText(alike) {
    const [{ verb, plural_verb, cap }] = alike;
    const names = groupsOf(alike, ({ name }) => name).map((same) =>
        same.length > 1 ? `${same[0].name} ×${same.length}` : same[0].name,
    );
    const cause = cap === undefined ? "" : ` by the ${cap} cap`;
    const who = names.join(", ");
    if (names.length > MOST_NAMES_FIRST) return `${alike.length} ${plural_verb}${cause}: ${who}`;
    return `${who} ${alike.length > 1 ? plural_verb : verb}${cause}`;
}

/**
 * A line for each thing that happens.
 * @param {RunEvent[]} events of one moment
 * @param {number} duration
 */
function drawEventLines(events, duration) {
    return groupsOf(events, ({ verb, cap }) => `${verb} ${cap}`).map((alike) => {
        const time = element("time", "", clockText(alike[0].t, duration));
        return element("div", `event ${alike[0].tone}`, time, eventsText(alike));
    });
}

/**
 * The first moment, however large, and the next ones that there is room for; in order of time.
 * @param {Moment[]} moments
 * @param {number} mostEvents
 */
function wholeMoments(moments, mostEvents) {
    let count = 0;
    return moments
        .filter(({ events }, i) => {
            count += events.length;
            return i === 0 || count <= mostEvents;
        })
        .sort((a, b) => a.t - b.t);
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
 * What has just happened.
 * @param {Moment[]} moments
 * @param {Clock} clock
 */
function drawCaptions(moments, { time, speed, duration }) {
    const since = time - CAPTION_SECONDS * speed;
    const recent = moments.filter(({ start, t }) => start <= time && t > since).reverse();
    return wholeMoments(recent, EVENTS_IN_CAPTIONS).flatMap(({ events }) => {
        const due = events.filter(({ t }) => t <= time);
        return drawEventLines(due, duration);
    });
}

/**
 * @param {Moment[]} moments
 * @param {Clock} clock
 */
function setUpEvents(moments, clock) {
    const { duration } = clock;
    const strip = section("events");
    const nearestFirst = (/** @type {MouseEvent} */ pointer) => {
        const time = shareAcross(pointer, strip) * duration;
        const away = (/** @type {Moment} */ { start, t }) => Math.max(start - time, time - t, 0);
        return moments
            .filter((moment) => away(moment) <= (EVENT_REACH * duration) / strip.clientWidth)
            .sort((a, b) => away(a) - away(b));
    };
    const all = moments.flatMap(({ events }) => events);
    strip.append(...drawEventMarks(all, duration));
    offerTip(strip, (pointer) =>
        wholeMoments(nearestFirst(pointer), EVENTS_IN_TIP).flatMap(({ events }) =>
            drawEventLines(events, duration),
        ),
    );
    strip.addEventListener("click", (pointer) => {
        const [nearest] = nearestFirst(pointer);
        if (nearest) clock.seek(nearest.t);
    });
    clock.follow(() => section("news").replaceChildren(...drawCaptions(moments, clock)));
}
