// What the host and a page say to each other. The host's side is internal/web/game/message.go.

/** @typedef {import("../kit/vector.js").Vec} Point */

/**
 * @typedef {object} Aim
 * @property {number} angle radians, counter-clockwise from the X axis as seen from above
 * @property {number} strength from 0 to 1
 */

/**
 * @typedef {object} Seat
 * @property {number} id
 * @property {string} name
 * @property {boolean} named the name was given, not made up
 * @property {string} golfer a computer golfer's level, or "" for a person
 * @property {number} colour
 * @property {boolean} remote
 * @property {boolean} yours
 * @property {boolean} away
 * @property {boolean} left
 * @property {number[]} scores of the holes that are finished
 * @property {number} strokes on this hole
 * @property {Point} [ball] while it is on the green
 */

/**
 * @typedef {object} Roll Its times are seconds on the course's clock.
 * @property {number} time of the putt
 * @property {number} duration
 * @property {Point[]} path at even times
 * @property {number[]} [heights] of each point over the green; negative in a pipe, or over no tile
 * @property {{after: number, at: Point}[]} knocks the blows and landings, and how long after the putt they come
 * @property {number[]} jumps the points that a transporter takes the ball to
 * @property {"rested" | "holed" | "lost"} end
 * @property {boolean} [fell] it was lost off the green
 * @property {boolean} [relieved] it was lifted clear of something that moves
 * @property {number} score for the hole, if this stroke finished it
 */

/**
 * @typedef {object} Play
 * @property {number} serial
 * @property {"flying" | "aiming" | "rolling" | "scored"} step
 * @property {number} elapsed seconds of the step
 * @property {number} [shortcut] seconds in which to fly straight to the tee, in place of the course's own shot
 * @property {number} hole from 1
 * @property {number} limit
 * @property {boolean} timed something on the hole moves
 * @property {number} seat the id of the player who aims, or whose ball rolls
 * @property {Aim} aim
 * @property {[number, number]} way x and z of where the player faces
 * @property {Roll} [roll]
 * @property {{from: Point, to: Point, pipe?: boolean}[]} transporters
 */

/** @typedef {{name: string, golfer: string, date: string, total: number, fresh: boolean}} HighScore */

/**
 * @typedef {object} State
 * @property {"idle" | "lobby" | "playing" | "finished"} phase
 * @property {boolean} host whether this page is the host's
 * @property {string} [link] for guests
 * @property {number} patience seconds of silence after which the host is lost
 * @property {number} now the host's time, in seconds
 * @property {{lead: number, gain: number, from: number, to: number}} clock how the course's time follows from that
 * @property {Seat[]} seats
 * @property {Play} [play]
 * @property {HighScore[]} best
 * @property {{serial: number, text: string}} notice
 * @property {string} [reason] why the last game ended early or, during a game, why this visitor lost their seat
 * @property {boolean} [unsaved] the high scores can't be written
 */

/** @typedef {{ping: number, received: number, sent: number}} Pong The page's time of asking, and the host's of hearing and answering. */
/** @typedef {{state?: State, aim?: Aim & {serial: number}, pong?: Pong, refused?: string, ack?: number}} Message */
/** @typedef {{type: string, seat?: number, name?: string, golfer?: string, serial?: number, pressed?: number, ping?: number} & Partial<Aim>} Command */
/** @typedef {(command: Command) => void} Send */
/** @typedef {import("../kit/glb.js").Course} Course */

export const maxSeats = 4;
export const maxGuests = 3;
