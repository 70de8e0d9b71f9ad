// The course's measurements of itself, and the generator's warnings.

import { byId, element } from "../kit/page.js";

/** @import { State } from "./server.js" */

/** @type {(value: number, unit: string, digits?: number) => string} */
const amount = (value, unit, digits = 0) =>
  `${value.toLocaleString("en-GB", { minimumFractionDigits: digits, maximumFractionDigits: digits })} ${unit}`.trim();

/** @type {(rise: number) => string} */
const gradient = (rise) => (rise < 1e-3 ? "level" : `1:${(1 / rise).toFixed(rise > 0.1 ? 1 : 0)}`);

/**
 * @param {State} state
 * @param {number} holes
 */
export function showAudit({ audit: a, plants, warnings }, holes) {
  const groups = {
    Layout: {
      "Least gap between holes": holes > 1 ? amount(a.least_gap, "m", 1) : "–",
      "Cup to next tee, mean": amount(a.mean_link, "m", 1),
      "Cup to next tee, longest": amount(a.longest_link, "m", 1),
      "Flythrough's clearance": amount(a.camera_clearance, "m", 1),
    },
    Walkways: {
      Length: amount(a.walk_length, "m"),
      "Steepest path": gradient(a.steepest_path),
      "Flights of stairs": a.flights ? `${a.flights} (${a.risers} steps)` : "none",
      "Holes reached step-free": `${a.step_free} of ${holes}`,
    },
    Earthworks: {
      Cut: amount(a.cut, "m³"),
      Fill: amount(a.fill, "m³"),
      "Steepest bank": gradient(a.steepest_bank),
      "Retaining walls": amount(a.wall_length, "m"),
    },
    Quantities: {
      Site: amount(a.site_area, "m²"),
      Turf: amount(a.turf_area, "m²"),
      Paving: amount(a.paved_area, "m²"),
      Water: amount(a.water_area, "m²"),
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
