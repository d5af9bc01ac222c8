// SwiftShader takes about 20 seconds over a step of the sandbox's world, so this has few steps and a process to itself.
const { test } = require("node:test");
const { open } = require("./browser.cjs");
const { playSand } = require("./scenario.cjs");

const args = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

test("with WebGPU, the GPU also steps, to the CPU's hash", async (context) => {
  await playSand(await open(context, "webgpu", { args }), "WebGPU", true, 4);
});
