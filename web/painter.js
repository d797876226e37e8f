// Gives the player's textures and triangles to WebGL.

/* exported Painter */

const VERTEX_SHADER = `#version 300 es
uniform vec2 size;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec4 tint;
out vec2 uv;
out vec4 factor;
void main() {
  uv = place;
  factor = tint;
  gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D page;
in vec2 uv;
in vec4 factor;
out vec4 colour;
void main() {
  colour = texture(page, uv) * factor;
}`;

class Painter {
  /** @param {WebGL2RenderingContext} gl A context that is new, or has just been restored. */
  constructor(gl) {
    this.gl = gl;
    /** @type {WebGLTexture[]} */
    this.pages = [];
    const program = gl.createProgram();
    for (const [kind, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]])) {
      const shader = gl.createShader(kind);
      if (!shader) continue;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    this.size = gl.getUniformLocation(program, "size");
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (const [index, floats, offset] of /** @type {const} */ ([[0, 2, 0], [1, 2, 8], [2, 4, 16]])) {
      gl.enableVertexAttribArray(index);
      gl.vertexAttribPointer(index, floats, gl.FLOAT, false, 32, offset);
    }
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.SCISSOR_TEST);
  }

  forgetPages() {
    this.pages.splice(0).forEach((page) => this.gl.deleteTexture(page));
  }

  /** @param {{ width: number, height: number }} size */
  newPage({ width, height }) {
    const { gl } = this;
    const page = gl.createTexture();
    this.pages.push(page);
    gl.bindTexture(gl.TEXTURE_2D, page);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }

  /**
   * @param {Upload} upload
   * @param {Uint8Array} pixels
   */
  upload({ page, x, y, width, height }, pixels) {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, this.pages[page] ?? null);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  }

  /**
   * @param {Paint} frame
   * @param {Uint8Array} triangles
   */
  paint({ width, height, batches }, triangles) {
    const { gl } = this;
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.uniform2f(this.size, width, height);
    gl.bufferData(gl.ARRAY_BUFFER, triangles, gl.STREAM_DRAW);
    let first = 0;
    for (const { page, clip: [x, y, w, h], vertices } of batches) {
      gl.bindTexture(gl.TEXTURE_2D, this.pages[page] ?? null);
      gl.scissor(x, height - y - h, w, h);
      gl.drawArrays(gl.TRIANGLES, first, vertices);
      first += vertices;
    }
  }
}
