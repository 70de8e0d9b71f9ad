// The gallery of a batch. It sorts all the courses, but makes cards only as they are scrolled to.

/** @typedef {{seed: string, rank: number, name: string, score: number, measures: number[], points: number[], judged: number[], unpriced?: string[]}} Course */
/** @typedef {{key: string, label: string, unit: string, highWins: boolean}} Measure */
/** @typedef {{key: string, label: string, unit: string, points: number, best: number, worst: number}} Part */
/** @typedef {Measure & {of: (course: Course) => number}} Order */
/**
 * @typedef {object} Batch
 * @property {string} counts
 * @property {Measure[]} measures
 * @property {Part[]} parts
 * @property {{seed: string, reason: string}[]} failures
 * @property {string} missing
 * @property {string[]} files what each seed's folder holds
 * @property {string} results
 * @property {string[]} sheets
 * @property {string} reroll
 * @property {string} rankedBy the key of the order that the ranks are in
 */

const cardsAtOnce = 48;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{batch: Batch, courses: Course[]}} */
const { batch, courses } = JSON.parse(element("data").textContent ?? "");
const sort = /** @type {HTMLSelectElement} */ (element("sort"));
const find = /** @type {HTMLInputElement} */ (element("find"));
const detail = /** @type {HTMLDialogElement} */ (element("detail"));
const cards = element("cards");

/** @type {Order[]} */
const orders = [
  { key: "score", label: "Score", unit: "", highWins: true, of: (c) => c.score },
  { key: "seed", label: "Seed", unit: "", highWins: false, of: (c) => Number(c.seed) },
  ...batch.measures.map((m, i) => ({ ...m, of: (/** @type {Course} */ c) => c.measures[i] })),
  ...batch.parts.map((p, i) => ({
    key: `points_${p.key}`, label: `Points for ${p.key.replace("_", " ")}`, unit: "", highWins: true,
    of: (/** @type {Course} */ c) => c.points[i],
  })),
];

const state = { order: orders[0], highFirst: true, shown: courses, open: 0 };

/**
 * Makes an element. A string among its content is only ever text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} content
 */
function make(tag, properties, ...content) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...content);
  return made;
}

/** @param {...(Node | string)} cells */
const row = (...cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));

/** @param {number} value @param {string} unit */
const amount = (value, unit) => `${value} ${unit}`.trim();

/** @param {Measure} measure @param {number} value */
const figure = ({ key, unit }, value) =>
  key === "cost" ? value.toLocaleString("en-GB", { minimumFractionDigits: 2 }) : amount(value, unit);

/** @param {Course} course @param {string} name */
const fileOf = (course, name) => `seed-${course.seed}/${encodeURIComponent(name)}`;

/** @param {Course} course @param {number} place among those shown */
function card(course, place) {
  const best = course === courses[0];
  const { key, label, of } = state.order;
  const note = key === "score" || key === "seed" ? "" : figure(state.order, of(course));
  const src = best ? fileOf(course, "preview.png") : `thumbnails/${course.seed}.jpg`;
  return make("button", { type: "button", className: best ? "card best" : "card", onclick: () => open(place) },
    make("img", { loading: "lazy", alt: "", src }),
    make("span", { className: "rank" }, best ? (batch.rankedBy === "cost" ? "★ Cheapest" : "★ Best") : `#${course.rank}`),
    make("span", { className: "line" }, make("b", {}, `Seed ${course.seed}`), make("span", { className: "score" }, course.score.toFixed(2))),
    make("span", { className: "line" }, make("span", { className: "dim" }, course.name), make("span", { title: label }, note)));
}

const watcher = new IntersectionObserver((sightings) => {
  if (sightings.some((s) => s.isIntersecting)) addCards();
}, { rootMargin: "1500px" });

function addCards() {
  const from = cards.childElementCount;
  cards.append(...state.shown.slice(from, from + cardsAtOnce).map((course, i) => card(course, from + i)));
  // Watching afresh reports the end again if it is still in sight.
  watcher.disconnect();
  if (cards.childElementCount < state.shown.length) watcher.observe(element("end"));
}

function arrange() {
  const wanted = find.value.trim().toLowerCase();
  const { of } = state.order;
  const sign = state.highFirst ? -1 : 1;
  const exact = (/** @type {Course} */ c) => Number(c.seed === wanted);
  state.shown = courses
    .filter((c) => c.seed.startsWith(wanted) || c.name.toLowerCase().includes(wanted))
    .sort((a, b) => exact(b) - exact(a) || sign * (of(a) - of(b)) || a.rank - b.rank);
  element("direction").textContent = state.highFirst ? "↓ Highest first" : "↑ Lowest first";
  element("nothing").hidden = state.shown.length > 0;
  cards.replaceChildren();
  scrollTo(0, 0);
  addCards();
}

function chooseOrder() {
  state.order = orders.find((o) => o.key === sort.value) ?? orders[0];
  state.highFirst = state.order.highWins;
  arrange();
}

/** @param {number} place among those shown */
function open(place) {
  const course = state.shown[place];
  if (!course) return;
  state.open = place;
  element("title").textContent = `#${course.rank}: seed ${course.seed}, ${course.name}`;
  Object.assign(element("preview"), { src: fileOf(course, "preview.png"), alt: `The course of seed ${course.seed}` });
  element("files").replaceChildren(...batch.files.map((name) => make("a", { href: fileOf(course, name) }, name)));
  const reroll = batch.reroll && ` --reroll ${batch.reroll}`;
  element("command").textContent = `puttscape generate recipe/recipe.toml --seed ${course.seed}${reroll} -o course-${course.seed}`;
  element("total").textContent = `Score: ${course.score.toFixed(2)} of 100`;
  element("points").replaceChildren(...batch.parts.map((part, i) => row(
    part.label, amount(course.judged[i], part.unit),
    make("meter", { max: part.points, value: course.points[i] }), `${course.points[i].toFixed(1)} of ${part.points}`)));
  element("measures").replaceChildren(...batch.measures.map((m, i) => row(m.label, figure(m, course.measures[i]))));
  element("unpriced").textContent = course.unpriced?.length ? `The cost leaves out what has no rate: ${course.unpriced.join(", ")}.` : "";
  element("previous").toggleAttribute("disabled", place === 0);
  element("next").toggleAttribute("disabled", place === state.shown.length - 1);
  if (!detail.open) detail.showModal();
}

function describeBatch() {
  element("counts").textContent = batch.counts;
  element("results").setAttribute("href", batch.results);
  if (batch.sheets.length > 0) {
    element("sheets").append("Contact sheets:", ...batch.sheets.map((href, i) => make("a", { href }, `${i + 1}`)));
  }
  element("rules").append(...batch.parts.map((p) => row(p.label, `${p.points}`, amount(p.best, p.unit), amount(p.worst, p.unit))));
  element("failed").hidden = batch.failures.length === 0;
  element("failures").append(...batch.failures.map((f) => row(`Seed ${f.seed}`, f.reason)));
  element("absent").hidden = batch.missing === "";
  element("missing").textContent = batch.missing;
}

sort.append(...orders.map((o) => make("option", { value: o.key }, o.label)));
sort.value = batch.rankedBy;
sort.onchange = chooseOrder;
find.oninput = arrange;
element("direction").onclick = () => {
  state.highFirst = !state.highFirst;
  arrange();
};
element("previous").onclick = () => open(state.open - 1);
element("next").onclick = () => open(state.open + 1);
element("close").onclick = () => detail.close();
document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (detail.open && step && !event.altKey) open(state.open + step);
};
describeBatch();
chooseOrder();

export {};
