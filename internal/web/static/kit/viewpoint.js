// Chooses where to look at something from.

import { finestInstances } from "./graph.js";
import { walledOff } from "./landmark.js";
import { bearing } from "./lens.js";
import { groundUnder } from "./pick.js";
import { clamp, distance, dot, lerp, plus, sub } from "./vector.js";

/** @import { Land, Model } from "./glb.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Vec } from "./vector.js" */
/** @typedef {{centre: Vec, radius: number}} Sphere */
/**
 * @typedef {object} Subject
 * @property {Vec[]} outline All of these must be in the picture.
 * @property {Vec[]} sights None of these should be hidden.
 * @property {number} heading The way that it is best seen.
 * @property {number[]} pitches In order of liking.
 * @property {number} fill The share of the picture that the outline may span.
 */

const bearings = 16, mostSights = 24, mostCorners = 600;
// What counts against a view, as much as standing e times as far away does.
const hiddenWeight = 2, loomWeight = 0.4, headingWeight = 0.2, pitchWeight = 0.08, glareWeight = 0.08;

/** @type {(points: Vec[], most: number) => Vec[]} */
const thin = (points, most) => points.filter((_, i) => i < 2 || i % Math.ceil(points.length / most) === 0);

/**
 * Tries views from all round. It likes one that is close, with the sun not ahead and nothing in the way.
 * @param {Model} model
 * @param {Lens} lens
 * @param {Subject} subject
 */
export function chooseView(model, lens, subject) {
  const outline = thin(subject.outline, mostCorners), sights = thin(subject.sights, mostSights);
  const { screens, props } = obstacles(model), looming = [...screens, ...props];
  const sun = bearing({ eye: [0, 0, 0], target: model.light.towards }).heading;
  /** @type {(eye: Vec, sight: Vec) => boolean} */
  const hidden = (eye, sight) => behindLand(model.land, eye, sight) || screens.some((screen) => hides(screen, eye, sight))
    || model.course.landmarks.some((landmark) => walledOff(landmark, eye, sight));
  let best = { cost: Infinity, heading: 0, pitch: 0 };
  subject.pitches.forEach((pitch, rank) => {
    for (let i = 0; i < bearings; i++) {
      const turn = 2 * Math.PI * i / bearings, heading = subject.heading + turn, camera = lens.fit(outline, heading, pitch, subject.fill);
      let cost = Math.log(bearing(camera).reach) - headingWeight * Math.cos(turn) + pitchWeight * rank + glareWeight * Math.max(Math.cos(heading - sun), 0);
      // Even a lamp is huge so close to the lens.
      const foreground = lerp(camera.eye, camera.target, 0.2);
      if (cost < best.cost && looming.some((at) => distance(at.centre, foreground) < at.radius + 1)) cost += loomWeight;
      for (const sight of sights) {
        if (cost < best.cost && hidden(camera.eye, sight)) cost += hiddenWeight / sights.length;
      }
      if (cost < best.cost) best = { cost, heading, pitch };
    }
  });
  return lens.fit(subject.outline, best.heading, best.pitch, subject.fill);
}

/**
 * Returns spheres round what is large enough to hide a hole, and round the furniture.
 * @param {Model} model
 * @returns {{screens: Sphere[], props: Sphere[]}}
 */
function obstacles({ meshes, course: { gate } }) {
  /** @param {string} group */
  const instances = (group) => meshes.filter((mesh) => mesh.group === group).flatMap(finestInstances);
  // Merged patches of ground cover, which have no position, are wide but too low to hide anything.
  const trees = instances("plants").filter((at) => at.radius > 1.5 && at.matrix[3].some((x) => x !== 0));
  const arch = plus(gate.position, [0, 1, 0], 2.5), roof = gate.kiosk.map(([x, z]) => [x, arch[1], z]);
  return {
    screens: [...trees, { centre: arch, radius: 4 }, ...roof.map((centre) => ({ centre, radius: 2 }))],
    props: instances("props").filter((at) => at.radius < 3),
  };
}

/** @type {(land: Land, eye: Vec, sight: Vec) => boolean} */
function behindLand(land, eye, sight) {
  const first = 2, growth = 1.25; // m from the sight, within which the grid is too coarse to judge; of each step
  for (let along = first, whole = distance(eye, sight); along < whole; along *= growth) {
    const point = lerp(sight, eye, along / whole);
    if (point[1] < groundUnder(land, point)) return true;
  }
  return false;
}

/** @type {(screen: Sphere, eye: Vec, sight: Vec) => boolean} */
function hides({ centre, radius }, eye, sight) {
  const crownShare = 0.62; // of the radius of the sphere round its box
  const way = sub(sight, eye), nearest = plus(eye, way, clamp(dot(sub(centre, eye), way) / dot(way, way), 0, 1));
  return distance(nearest, centre) < crownShare * radius;
}
