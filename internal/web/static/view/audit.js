// The course's measurements of itself, and the generator's warnings.

import { byId, element } from "../kit/page.js";
import { unit } from "./units.js";

/** @import { State } from "./server.js" */

/** @type {(value: number, symbol: string, digits?: number) => string} */
const amount = (value, symbol, digits = 0) =>
  `${value.toLocaleString("en-GB", { minimumFractionDigits: digits, maximumFractionDigits: digits })} ${symbol}`.trim();

/** @type {(power: number) => (metric: number, digits?: number) => string} */
const measure = (power) => (metric, digits) => amount(metric / unit.metres ** power, unit.symbol + ["", "²", "³"][power - 1], digits);
const length = measure(1), area = measure(2), volume = measure(3);

/** @type {(rise: number) => string} */
const gradient = (rise) => (rise < 1e-3 ? "level" : `1:${(1 / rise).toFixed(rise > 0.1 ? 1 : 0)}`);

/**
 * @param {State} state
 * @param {number} holes
 */
export function showAudit({ audit: a, plants, warnings }, holes) {
  const groups = {
    Layout: {
      "Least gap between holes": holes > 1 ? length(a.least_gap, 1) : "–",
      "Cup to next tee, mean": length(a.mean_link, 1),
      "Cup to next tee, longest": length(a.longest_link, 1),
      "Flythrough's clearance": length(a.camera_clearance, 1),
    },
    Walkways: {
      Length: length(a.walk_length),
      "Steepest path": gradient(a.steepest_path),
      "Flights of stairs": a.flights ? `${a.flights} (${a.risers} steps)` : "none",
      "Holes reached step-free": `${a.step_free} of ${holes}`,
    },
    Earthworks: {
      Cut: volume(a.cut),
      Fill: volume(a.fill),
      "Steepest bank": gradient(a.steepest_bank),
      "Retaining walls": length(a.wall_length),
    },
    Quantities: {
      Site: area(a.site_area),
      Turf: area(a.turf_area),
      Paving: area(a.paved_area),
      Water: area(a.water_area),
      Plants: amount(plants, ""),
    },
  };
  byId("audit", HTMLElement).replaceChildren(
    ...(warnings ?? []).map((warning) => element("p", { className: "warning" }, warning)),
    ...Object.entries(groups).map(([title, rows]) => element("table", {},
      element("caption", {}, element("h3", {}, title)),
      ...Object.entries(rows).map(([name, value]) => element("tr", {}, element("th", { scope: "row" }, name), element("td", {}, value))),
    )),
  );
  Object.assign(byId("warning-count", HTMLElement), { hidden: !warnings?.length, textContent: warnings?.length });
}
