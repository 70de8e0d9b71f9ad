// Shows the host's roll of a ball. It goes by the clock that poses the obstacles, so the ball meets them
// where they are, however late the roll arrives and however fast that clock runs.

import { clamp, lerp, plus, sub } from "../kit/vector.js";
import { above, ballRadius } from "./green.js";

/** @import { Stage } from "../kit/stage.js" */
/** @import { Clock } from "./clock.js" */
/** @import { Point, Roll } from "./protocol.js" */

const sinkTime = 0.3; // s for a ball to drop out of sight
const trailTime = 0.6; // s
const knockTime = 0.35; // s for which a blow or a landing is marked
const foresight = [0.15, 0.3, 0.45, 0.6]; // s ahead at which the camera is told of the ball

/** @type {(roll: Roll, time: number) => number} Returns how many points along its path a ball is, some seconds after the putt. */
const frameAt = ({ path, duration }, time) => (duration > 0 ? clamp(time / duration, 0, 1) : 1) * (path.length - 1);

/** @type {(roll: Roll, time: number) => {at: Point, height: number}} Returns where a ball is, and how high over the green. */
function ballAt(roll, time) {
  const { path, heights, jumps } = roll, frame = frameAt(roll, time), i = Math.min(Math.floor(frame), path.length - 2);
  const share = jumps.includes(i + 1) ? Math.round(frame - i) : frame - i;
  const at = lerp(path[i], path[i + 1], share), nearest = i + Math.round(share);
  if (!heights || heights[nearest] <= 0) return { at, height: heights?.[nearest] ?? 0 };
  // The floor may step at a ledge, so the shadow keeps to that of the nearest point.
  return { at, height: Math.max(heights[nearest] + at[1] - path[nearest][1], 0) };
}

export class Replay {
  #stage;
  #clock;
  #stop = () => {};

  /**
   * @param {Stage} stage
   * @param {Clock} clock
   */
  constructor(stage, clock) {
    this.#stage = stage;
    this.#clock = clock;
  }

  /**
   * @param {Roll} roll
   * @param {string} colour
   * @param {(ball: Point, soon: Point[], piped: boolean) => void} onMove
   * @param {() => void} onEnd
   */
  start(roll, colour, onMove, onEnd) {
    let ended = false;
    this.#stop = this.#stage.animate((_, now) => {
      const time = this.#clock.at(now) - roll.time;
      this.#clear();
      this.#showBall(roll, time, colour);
      this.#showKnocks(roll, time, colour);
      const [ball, ...soon] = [0, ...foresight].map((ahead) => ballAt(roll, time + ahead));
      const piped = !roll.fell && ball.height < 0 && soon[1].height < 0; // a jump's gap is crossed sooner
      onMove(ball.at, soon.map(({ at }) => at), piped);
      if (!ended && time >= roll.duration) onEnd();
      ended ||= time >= roll.duration;
      return time < roll.duration + trailTime;
    });
  }

  stop() {
    this.#stop();
    if (this.#clear()) this.#stage.redraw();
  }

  /** Removes the roll's marks, and reports whether there were any. */
  #clear() {
    const { marks } = this.#stage, ids = [...marks.keys()].filter((id) => id.startsWith("roll"));
    for (const id of ids) marks.delete(id);
    return ids.length > 0;
  }

  /** @type {(roll: Roll, time: number, colour: string) => void} */
  #showBall(roll, time, colour) {
    const { marks } = this.#stage, { path, duration, jumps, end, fell } = roll, { at, height } = ballAt(roll, time);
    const last = Math.floor(frameAt(roll, time)), first = Math.max(Math.floor(frameAt(roll, time - trailTime)), ...jumps.filter((jump) => jump <= last));
    marks.set("roll trail", { kind: "line", points: path.slice(first, last + 1).map((p) => above(p)), width: 0.02, least: 3, colour, opacity: 0.35 });
    const sunk = end === "rested" ? 0 : clamp((time - duration) / sinkTime, 0, 1);
    // A ball that has missed the green flies on as it fades. Any other sinks where it is.
    const centre = fell && sunk > 0
      ? plus(above(at), sub(at, path[path.length - 2]), sunk * sinkTime * (path.length - 1) / duration)
      : above(at, ballRadius * (1 - 3 * sunk));
    marks.set("roll", { kind: "ball", at: centre, height, radius: ballRadius, colour, least: 12, opacity: 1 - sunk });
    if (sunk === 0 || fell) return;
    const spread = clamp((time - duration) / trailTime, 0, 1);
    marks.set("roll ripple", { kind: "ring", at, radius: 0.06 + 0.3 * spread, width: 0.02, least: 2, colour, opacity: 1 - spread });
  }

  /** @type {(roll: Roll, time: number, colour: string) => void} */
  #showKnocks({ knocks }, time, colour) {
    knocks.forEach(({ after, at }, i) => {
      const spread = (time - after) / knockTime;
      if (spread < 0 || spread >= 1) return;
      this.#stage.marks.set(`roll knock ${i}`, { kind: "ring", at, radius: 0.04 + 0.1 * spread, width: 0.012, least: 2, colour, opacity: 0.8 * (1 - spread) });
    });
  }
}
