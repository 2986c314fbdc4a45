// Runs the engine off the page's thread. Each message has one request, and gets one reply.

/** @type {ReturnType<typeof startEngine> | undefined} */
let started;

/** @param {{program: WebAssembly.Module, files: Files}} message @returns {Promise<object>} */
async function answer({ program, files }) {
  started ??= startEngine({
    instantiateWasm: (imports, receive) => WebAssembly.instantiate(program, imports).then(receive),
  });
  const core = await started;
  const began = performance.now();
  for (const [name, content] of Object.entries(files))
    core.FS.writeFile(name, new Uint8Array(await new Response(content).arrayBuffer()), { canOwn: true });
  const reply = JSON.parse(core.UTF8ToString(core._gridwalk_answer()));
  return { ...reply, milliseconds: performance.now() - began };
}

onmessage = async ({ data }) => {
  try {
    postMessage(await answer(data));
  } catch (error) {
    started = undefined; // Its memory may be in any state.
    postMessage({ error: `the engine stopped: ${error}` });
  }
};
