// WebGL's objects, in small wrappers that free them together.

/** @import { Texture } from "./glb.js" */
/** @typedef {Record<string, number | boolean | number[] | WebGLTexture>} Uniforms */
/** @typedef {{texture: WebGLTexture, framebuffer: WebGLFramebuffer, side: number}} Target A square texture to draw on. */

const preamble = "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\nprecision highp sampler2DShadow;\n";

export class Program {
  #gl;
  #program;
  /** @type {Map<string, {location: WebGLUniformLocation | null, type: number, unit: number}>} */
  #uniforms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{vertex: string, fragment: string}} source
   */
  constructor(gl, { vertex, fragment }) {
    const program = gl.createProgram();
    this.#gl = gl;
    this.#program = program;
    const shaders = [vertex, fragment].map((text, i) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER));
      gl.shaderSource(shader, preamble + text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`This device can't draw the course: ${shaders.map((s) => gl.getShaderInfoLog(s)).join("")}${gl.getProgramInfoLog(program)}`);
    }
    gl.useProgram(program);
    for (let i = 0, unit = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, i));
      const location = gl.getUniformLocation(program, name);
      this.#uniforms.set(name, { location, type, unit });
      if (type === gl.SAMPLER_2D || type === gl.SAMPLER_2D_SHADOW) gl.uniform1i(location, unit++);
    }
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
          gl.bindTexture(gl.TEXTURE_2D, value);
      }
    }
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

  /** @type {(format: number, width: number, height: number, wrap: number, mipmapped: boolean) => WebGLTexture} */
  #texture(format, width, height, wrap, mipmapped) {
    const gl = this.gl, texture = gl.createTexture();
    this.#frees.push(() => gl.deleteTexture(texture));
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, mipmapped ? Math.floor(Math.log2(Math.max(width, height))) + 1 : 1, format, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, mipmapped ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap);
    return texture;
  }

  /**
   * @param {{image: Texture["image"] | ImageData, wrap: number}} source
   * @param {number} format
   * @param {number} anisotropy
   */
  picture({ image, wrap }, format, anisotropy) {
    const gl = this.gl, texture = this.#texture(format, image.width, image.height, wrap, true);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    const filter = gl.getExtension("EXT_texture_filter_anisotropic");
    if (filter) gl.texParameterf(gl.TEXTURE_2D, filter.TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    return texture;
  }

  /**
   * @param {"colour" | "depth" | "shadow"} kind A shadow is depth that is read by comparison.
   * @param {number} side
   * @returns {Target}
   */
  target(kind, side) {
    const gl = this.gl, framebuffer = gl.createFramebuffer(), colour = kind === "colour";
    const texture = this.#texture(colour ? gl.RGBA8 : gl.DEPTH_COMPONENT24, side, side, gl.CLAMP_TO_EDGE, false);
    if (kind === "shadow") gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    if (kind === "depth") {
      for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    }
    this.#frees.push(() => gl.deleteFramebuffer(framebuffer));
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, colour ? gl.COLOR_ATTACHMENT0 : gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
    return { texture, framebuffer, side };
  }
}

/**
 * Sends what is drawn next to a target, and clears its depth.
 * @param {WebGL2RenderingContext} gl
 * @param {Target | null} target null for the canvas
 */
export function drawOn(gl, target) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null);
  gl.viewport(0, 0, target?.side ?? gl.drawingBufferWidth, target?.side ?? gl.drawingBufferHeight);
  gl.clear(gl.DEPTH_BUFFER_BIT);
}

/**
 * Runs the present program over the whole of the target.
 * @param {WebGL2RenderingContext} gl
 */
export function cover(gl) {
  gl.bindVertexArray(null);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}
