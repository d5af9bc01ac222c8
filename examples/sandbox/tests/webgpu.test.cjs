// SwiftShader takes many seconds over a step of the sandbox's world, so this has few steps and a process to itself.
const { test } = require("node:test");
const { chromium, launch } = require("./browser.cjs");
const { START, playSand } = require("./scenario.cjs");

const options = chromium(
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
);

test("with WebGPU, the GPU also steps, to the CPU's hash", async (context) => {
  const screen = await launch(context, "webgpu", options);
  await screen.go(START);
  await playSand(screen, "WebGPU", true, 2);
});
