// Wording that both pages share.

/** @type {(n: number, noun: string) => string} */
export const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** @type {(error: unknown) => string} */
export const describe = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
