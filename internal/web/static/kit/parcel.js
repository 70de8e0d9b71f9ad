// A Parcel is a scene's GLB file as our server sends it. Each buffer view is named by its content, and those that
// the page has said it has are left out.

const magic = 0x46546c67, headerBytes = 20, chunkHeaderBytes = 8;
const damaged = "The course arrived damaged. Reload the page.";

export class Parcel {
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  #views = new Map();

  /**
   * @param {ArrayBuffer} file
   * @param {Parcel} [last] The one whose tag the server was given.
   */
  constructor(file, last) {
    const header = new DataView(file);
    if (file.byteLength < headerBytes || header.getUint32(0, true) !== magic || header.getUint32(8, true) !== file.byteLength) throw new Error(damaged);
    const textBytes = header.getUint32(12, true);
    /** @type {any} */
    this.gltf = JSON.parse(new TextDecoder().decode(new Uint8Array(file, headerBytes, textBytes)));
    /** @type {string} */
    this.tag = this.gltf.extras.tag;
    let at = Math.min(headerBytes + textBytes + chunkHeaderBytes, file.byteLength);
    // A server that doesn't know the last parcel sends them all.
    const whole = file.byteLength - at === this.gltf.buffers[0].byteLength;
    for (const { name, byteLength } of this.gltf.bufferViews) {
      const held = last && last.#views.get(name);
      // A later file's views are copied out, or one that lasted would keep all its file in memory.
      this.#views.set(name, held ?? (last ? new Uint8Array(file.slice(at, at + byteLength)) : new Uint8Array(file, at, byteLength)));
      if (whole || !held) at += byteLength + (-byteLength & 3);
    }
    if (at !== file.byteLength) throw new Error(damaged);
  }

  /** @param {number} view */
  bytes(view) {
    return /** @type {Uint8Array<ArrayBuffer>} */ (this.#views.get(this.gltf.bufferViews[view].name));
  }

  /** @param {string} name Of some data that travels in pieces. It is empty if there is none. */
  bulk(name) {
    /** @type {Uint8Array[]} */
    const pieces = (this.gltf.scenes[0].extras.bulk[name] ?? []).map((/** @type {number} */ view) => this.bytes(view));
    const joined = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
    let at = 0;
    for (const piece of pieces) {
      joined.set(piece, at);
      at += piece.length;
    }
    return joined;
  }
}
