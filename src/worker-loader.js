// Starts the WebAssembly worker. The import defines `wasm_bindgen` in the global scope.

importScripts("./worker.js");
void wasm_bindgen({ module_or_path: "./worker_bg.wasm" });
