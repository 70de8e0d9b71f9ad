// Draws a lit mesh with Mesa's llvmpipe, four samples a pixel, as the peer of BenchmarkLLVMpipe.
//
// It reads a job from standard input. Then, for each further byte, it draws a frame and writes the wall
// and CPU seconds that it took, and its pixels.
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <GL/glext.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct job {
	int32_t width, height, vertices, indices;
	float matrix[16];                 // row by row
	float light[4][3];                // towards the sun, the sun, above, below
};                                    // then position, normal and tint for each vertex; then the indices

static const char *vertexShader =
	"#version 330 core\n"
	"layout(location=0) in vec3 position; layout(location=1) in vec3 n; layout(location=2) in vec3 t;"
	"uniform mat4 matrix; out vec3 normal, tint;"
	"void main() { normal = n; tint = t; gl_Position = matrix * vec4(position, 1); }";

// A square root stands in for the sRGB curve, to leave llvmpipe the least work.
static const char *fragmentShader =
	"#version 330 core\n"
	"in vec3 normal, tint; uniform vec3 light[4]; out vec4 colour;"
	"void main() { vec3 n = normalize(normal);"
	"colour = vec4(sqrt(tint * (light[1] * max(dot(n, light[0]), 0.0) + mix(light[3], light[2], 0.5 + 0.5 * n.y))), 1); }";

static void need(int ok, const char *what) {
	if (!ok) {
		fprintf(stderr, "failed to %s\n", what);
		exit(1);
	}
}

static double seconds(clockid_t clock) {
	struct timespec t;
	clock_gettime(clock, &t);
	return t.tv_sec + t.tv_nsec * 1e-9;
}

static void upload(GLenum target, size_t size) {
	void *data = malloc(size);
	need(data && fread(data, size, 1, stdin) == 1, "read the mesh");
	GLuint buffer;
	glGenBuffers(1, &buffer);
	glBindBuffer(target, buffer);
	glBufferData(target, size, data, GL_STATIC_DRAW);
	free(data);
}

static void attachShader(GLuint program, GLenum kind, const char *text) {
	GLuint shader = glCreateShader(kind);
	glShaderSource(shader, 1, &text, NULL);
	glCompileShader(shader);
	glAttachShader(program, shader);
}

static void attachBuffer(const struct job *job, GLenum format, GLenum attachment) {
	GLuint buffer;
	glGenRenderbuffers(1, &buffer);
	glBindRenderbuffer(GL_RENDERBUFFER, buffer);
	glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, format, job->width, job->height);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

int main(void) {
	struct job job;
	need(fread(&job, sizeof job, 1, stdin) == 1, "read the job");
	const int attributes[] = {OSMESA_FORMAT, OSMESA_RGBA, OSMESA_PROFILE, OSMESA_CORE_PROFILE,
		OSMESA_CONTEXT_MAJOR_VERSION, 3, OSMESA_CONTEXT_MINOR_VERSION, 3, 0};
	OSMesaContext context = OSMesaCreateContextAttribs(attributes, NULL);
	size_t size = 4 * (size_t)job.width * job.height;
	void *pixels = malloc(size);
	need(context && OSMesaMakeCurrent(context, pixels, GL_UNSIGNED_BYTE, job.width, job.height), "make a context");
	need(strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL, "find llvmpipe");
	OSMesaPixelStore(OSMESA_Y_UP, 0);

	GLuint array, framebuffer, program = glCreateProgram();
	glGenVertexArrays(1, &array);
	glBindVertexArray(array);
	upload(GL_ARRAY_BUFFER, 36 * (size_t)job.vertices);
	upload(GL_ELEMENT_ARRAY_BUFFER, 4 * (size_t)job.indices);
	for (intptr_t i = 0; i < 3; i++) {
		glEnableVertexAttribArray(i);
		glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, 36, (void *)(12 * i));
	}
	attachShader(program, GL_VERTEX_SHADER, vertexShader);
	attachShader(program, GL_FRAGMENT_SHADER, fragmentShader);
	glLinkProgram(program);
	glUseProgram(program);
	glUniformMatrix4fv(glGetUniformLocation(program, "matrix"), 1, GL_TRUE, job.matrix);
	glUniform3fv(glGetUniformLocation(program, "light"), 4, job.light[0]);
	glGenFramebuffers(1, &framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	attachBuffer(&job, GL_RGBA8, GL_COLOR_ATTACHMENT0);
	attachBuffer(&job, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
	GLint samples;
	glGetIntegerv(GL_SAMPLES, &samples);
	need(samples == 4, "get four samples a pixel");
	glViewport(0, 0, job.width, job.height);
	glEnable(GL_DEPTH_TEST);
	glEnable(GL_CULL_FACE);

	while (getchar() != EOF) {
		double wall = seconds(CLOCK_MONOTONIC), cpu = seconds(CLOCK_PROCESS_CPUTIME_ID);
		glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
		glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
		glDrawElements(GL_TRIANGLES, job.indices, GL_UNSIGNED_INT, NULL);
		glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
		glBlitFramebuffer(0, 0, job.width, job.height, 0, 0, job.width, job.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
		glFinish();
		double took[] = {seconds(CLOCK_MONOTONIC) - wall, seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu};
		need(glGetError() == GL_NO_ERROR, "draw");
		need(fwrite(took, sizeof took, 1, stdout) == 1 && fwrite(pixels, size, 1, stdout) == 1 && fflush(stdout) == 0, "answer");
	}
	return 0;
}
