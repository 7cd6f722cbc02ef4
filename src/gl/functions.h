// Every GL function that we call, in one table. The library is chosen at run time, and OSMesa's own
// symbols would clash with those of libGL.
#pragma once

#define GL_GLEXT_PROTOTYPES // for their types only: nothing links against them
#include <GL/glcorearb.h>

// clang-format off
#define GL_FUNCTIONS(X)                                                                            \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindFramebuffer)            \
    X(BindRenderbuffer) X(BindSampler) X(BindTexture) X(BindVertexArray) X(BlendFunc)              \
    X(BlitFramebuffer) X(BufferData) X(BufferSubData) X(CheckFramebufferStatus) X(Clear)           \
    X(ClearBufferfv) X(ClearColor) X(ClearDepth) X(ClipControl) X(ColorMask) X(CompileShader)      \
    X(CreateProgram) X(CreateShader) X(DeleteTextures) X(DepthFunc) X(DepthMask) X(Disable)        \
    X(DrawArrays) X(DrawElements) X(Enable) X(EnableVertexAttribArray) X(Flush)                    \
    X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(GenBuffers) X(GenFramebuffers)            \
    X(GenRenderbuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) X(GenerateMipmap)         \
    X(GetActiveUniform) X(GetBufferSubData) X(GetError) X(GetProgramInfoLog) X(GetProgramiv)       \
    X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetUniformLocation) X(LineWidth)             \
    X(LinkProgram) X(MemoryBarrier) X(PixelStorei) X(ReadPixels) X(RenderbufferStorage)            \
    X(SamplerParameteri) X(Scissor) X(ShaderSource) X(StencilFunc) X(StencilOp) X(TexBuffer)       \
    X(TexImage2D) X(TexImage3D) X(TexParameteri) X(TexSubImage2D) X(Uniform1fv) X(Uniform1i)       \
    X(Uniform1ui) X(Uniform2fv) X(Uniform3fv) X(Uniform4fv) X(UniformMatrix4fv) X(UseProgram)      \
    X(VertexAttribPointer) X(Viewport)
// clang-format on

typedef struct {
#define GL_FIELD(name) typeof(gl##name) *(name);
    GL_FUNCTIONS(GL_FIELD)
#undef GL_FIELD
} GlFunctions;

extern GlFunctions gl;
