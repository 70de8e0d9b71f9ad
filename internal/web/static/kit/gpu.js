// WebGL's objects, in small wrappers that free them together.

/** @typedef {Record<string, number | boolean | number[] | WebGLTexture>} Uniforms */
/** @typedef {{texture: WebGLTexture, framebuffer: WebGLFramebuffer, width: number, height: number}} Target A texture to draw on. */
/** @typedef {{vertex: string, fragment: string}} Source */

const preamble = `#version 300 es\n${["float", "int", "sampler2D", "sampler3D", "sampler2DShadow"].map((type) => `precision highp ${type};\n`).join("")}`;
const mostSamples = 4; // in a pixel

/** The vertex shader of a program that is run by cover. */
export const fullScreenVertex = `
out vec2 texCoord;

void main() {
  texCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(texCoord * 2.0 - 1.0, 1, 1);
}`;

export class Program {
  #gl;
  #program;
  /** @type {Map<string, {location: WebGLUniformLocation | null, type: number, unit: number}>} */
  #uniforms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Source} source
   * @param {string} [defines] Lines that go before both shaders.
   */
  constructor(gl, { vertex, fragment }, defines = "") {
    const program = gl.createProgram();
    this.#gl = gl;
    this.#program = program;
    const shaders = [vertex, fragment].map((text, i) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER));
      gl.shaderSource(shader, preamble + defines + text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`This device can't draw the course: ${shaders.map((s) => gl.getShaderInfoLog(s)).join("")}${gl.getProgramInfoLog(program)}`);
    }
    for (const shader of shaders) gl.deleteShader(shader);
    gl.useProgram(program);
    for (let i = 0, unit = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, i));
      const location = gl.getUniformLocation(program, name);
      this.#uniforms.set(name.replace("[0]", ""), { location, type, unit });
      if (type === gl.SAMPLER_2D || type === gl.SAMPLER_3D || type === gl.SAMPLER_2D_SHADOW) gl.uniform1i(location, unit++);
    }
  }

  free() {
    this.#gl.deleteProgram(this.#program);
  }

  /**
   * Makes this the program that draws, and sets those of the uniforms that it has. Matrices go by rows.
   * @param {Uniforms} values
   */
  use(values) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    for (const name in values) {
      const uniform = this.#uniforms.get(name), value = /** @type {any} */ (values[name]);
      if (!uniform) continue;
      switch (uniform.type) {
        case gl.BOOL:
        case gl.FLOAT: gl.uniform1f(uniform.location, Number(value)); break;
        case gl.FLOAT_VEC2: gl.uniform2fv(uniform.location, value); break;
        case gl.FLOAT_VEC3: gl.uniform3fv(uniform.location, value); break;
        case gl.FLOAT_VEC4: gl.uniform4fv(uniform.location, value); break;
        case gl.FLOAT_MAT4: gl.uniformMatrix4fv(uniform.location, true, value); break;
        default:
          gl.activeTexture(gl.TEXTURE0 + uniform.unit);
          gl.bindTexture(uniform.type === gl.SAMPLER_3D ? gl.TEXTURE_3D : gl.TEXTURE_2D, value);
      }
    }
  }
}

/** Variants compiles a program for each set of features that is asked for, so that a pixel pays for no others. */
export class Variants {
  #gl;
  #source;
  /** @type {Map<string, Program>} */
  #programs = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Source} source
   */
  constructor(gl, source) {
    this.#gl = gl;
    this.#source = source;
  }

  /** @param {Record<string, boolean>} features The names of macros, and whether each is defined. */
  with(features) {
    const defines = Object.keys(features).map((name) => (features[name] ? `#define ${name}\n` : "")).join("");
    const program = this.#programs.get(defines) ?? new Program(this.#gl, this.#source, defines);
    this.#programs.set(defines, program);
    return program;
  }
}

/** A Store makes buffers and textures, and frees all that it has made at once. */
export class Store {
  /** @type {(() => void)[]} */
  #frees = [];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
  }

  free() {
    for (const free of this.#frees.splice(0)) free();
  }

  /** @param {Source} source */
  program(source) {
    const program = new Program(this.gl, source);
    this.#frees.push(() => program.free());
    return program;
  }

  /** Makes and binds a vertex array. */
  vertexArray() {
    const array = this.gl.createVertexArray();
    this.#frees.push(() => this.gl.deleteVertexArray(array));
    this.gl.bindVertexArray(array);
    return array;
  }

  /**
   * Makes and binds a buffer.
   * @param {number} kind
   * @param {ArrayBufferView} [data]
   */
  buffer(kind, data) {
    const buffer = this.gl.createBuffer();
    this.#frees.push(() => this.gl.deleteBuffer(buffer));
    this.gl.bindBuffer(kind, buffer);
    if (data) this.gl.bufferData(kind, data, this.gl.STATIC_DRAW);
    return buffer;
  }

  /** @type {(kind: number, wrap: number, filter: number) => WebGLTexture} Makes and binds a texture, which has no storage yet. */
  #texture(kind, wrap, filter) {
    const gl = this.gl, texture = gl.createTexture();
    this.#frees.push(() => gl.deleteTexture(texture));
    gl.bindTexture(kind, texture);
    gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(kind, gl.TEXTURE_MAG_FILTER, filter === gl.NEAREST ? gl.NEAREST : gl.LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R]) gl.texParameteri(kind, axis, wrap);
    return texture;
  }

  /**
   * @param {(ImageBitmap | ImageData)[]} levels Its mipmaps. If there is only the first, the GPU makes the rest.
   * @param {number} wrap
   * @param {number} format
   * @param {number} anisotropy
   */
  picture(levels, wrap, format, anisotropy) {
    const gl = this.gl, texture = this.#texture(gl.TEXTURE_2D, wrap, gl.LINEAR_MIPMAP_LINEAR), { width, height } = levels[0];
    gl.texStorage2D(gl.TEXTURE_2D, levels.length > 1 ? levels.length : Math.floor(Math.log2(Math.max(width, height))) + 1, format, width, height);
    levels.forEach((image, level) => gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image));
    if (levels.length === 1) gl.generateMipmap(gl.TEXTURE_2D);
    const filter = gl.getExtension("EXT_texture_filter_anisotropic");
    if (filter) gl.texParameterf(gl.TEXTURE_2D, filter.TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    return texture;
  }

  /**
   * Makes a texture of floats, which can be filled again.
   * @param {"numbers" | "colours" | "vectors"} kind A texel has one, three or four. Only colours are read between texels.
   * @param {number} width
   * @param {number} height
   * @param {Float32Array} [values]
   */
  table(kind, width, height, values) {
    const gl = this.gl, texture = this.#texture(gl.TEXTURE_2D, gl.CLAMP_TO_EDGE, kind === "colours" ? gl.LINEAR : gl.NEAREST);
    const [format, channels] = { numbers: [gl.R32F, gl.RED], colours: [gl.RGB16F, gl.RGB], vectors: [gl.RGBA32F, gl.RGBA] }[kind];
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    /** @param {Float32Array} texels */
    const fill = (texels) => {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, channels, gl.FLOAT, texels);
    };
    if (values) fill(values);
    return { texture, width, height, fill };
  }

  /** @type {(size: number[], rgba: Uint8Array) => WebGLTexture} */
  volume([width, height, depth], rgba) {
    const gl = this.gl, texture = this.#texture(gl.TEXTURE_3D, gl.CLAMP_TO_EDGE, gl.LINEAR);
    gl.texStorage3D(gl.TEXTURE_3D, 1, gl.RGBA8, width, height, depth);
    gl.texSubImage3D(gl.TEXTURE_3D, 0, 0, 0, 0, width, height, depth, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
    return texture;
  }

  /** Makes and binds a framebuffer. */
  #framebuffer() {
    const gl = this.gl, framebuffer = gl.createFramebuffer();
    this.#frees.push(() => gl.deleteFramebuffer(framebuffer));
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    return framebuffer;
  }

  /**
   * @param {"colour" | "light" | "depth" | "shadow"} kind Light may pass 1. A shadow is depth that is read by comparison.
   * @param {number} width
   * @returns {Target}
   */
  target(kind, width, height = width) {
    const gl = this.gl, framebuffer = this.#framebuffer(), deep = kind === "depth" || kind === "shadow";
    const texture = this.#texture(gl.TEXTURE_2D, gl.CLAMP_TO_EDGE, kind === "depth" ? gl.NEAREST : gl.LINEAR);
    gl.texStorage2D(gl.TEXTURE_2D, 1, deep ? gl.DEPTH_COMPONENT24 : kind === "light" ? gl.R11F_G11F_B10F : gl.RGBA8, width, height);
    if (kind === "shadow") gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, deep ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { texture, framebuffer, width, height };
  }

  /** @type {(width: number, height: number) => Omit<Target, "texture">} Makes a target of light and depth, with several samples a pixel. */
  multisampled(width, height) {
    const gl = this.gl, framebuffer = this.#framebuffer();
    const samples = Math.min(gl.getInternalformatParameter(gl.RENDERBUFFER, gl.R11F_G11F_B10F, gl.SAMPLES)?.[0] ?? 0, mostSamples);
    for (const [format, attachment] of [[gl.R11F_G11F_B10F, gl.COLOR_ATTACHMENT0], [gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT]]) {
      const buffer = gl.createRenderbuffer();
      this.#frees.push(() => gl.deleteRenderbuffer(buffer));
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    }
    return { framebuffer, width, height };
  }
}

/** A Shelf keeps what is on the GPU from one scene to the next, by the names of its content. */
export class Shelf {
  #gl;
  /** @type {Map<string, {store: Store, thing: any, wanted: boolean}>} */
  #kept = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
  }

  /**
   * Returns the thing of some name, which is made if it isn't there.
   * @template T
   * @param {string} key
   * @param {(store: Store) => T} make
   * @returns {T}
   */
  take(key, make) {
    let entry = this.#kept.get(key);
    if (!entry) {
      const store = new Store(this.#gl);
      entry = { store, thing: make(store), wanted: true };
      this.#kept.set(key, entry);
    }
    entry.wanted = true;
    return entry.thing;
  }

  /** Frees all that has not been taken since the last sweep. */
  sweep() {
    for (const [key, entry] of this.#kept) {
      if (!entry.wanted) {
        entry.store.free();
        this.#kept.delete(key);
      }
      entry.wanted = false;
    }
  }
}

/**
 * Sends what is drawn next to a target, and clears its depth.
 * @param {WebGL2RenderingContext} gl
 * @param {Omit<Target, "texture"> | null} target null for the canvas
 */
export function drawOn(gl, target) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null);
  gl.viewport(0, 0, target?.width ?? gl.drawingBufferWidth, target?.height ?? gl.drawingBufferHeight);
  gl.clear(gl.DEPTH_BUFFER_BIT);
}

/** @type {(gl: WebGL2RenderingContext, target: Target, x: number, y: number, side: number) => void} Is drawOn for a square of a target. */
export function drawOnTile(gl, target, x, y, side) {
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(x, y, side, side);
  drawOn(gl, target);
  gl.disable(gl.SCISSOR_TEST);
  gl.viewport(x, y, side, side);
}

/**
 * Runs the present program over the whole of the target.
 * @param {WebGL2RenderingContext} gl
 */
export function cover(gl) {
  gl.bindVertexArray(null);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}
