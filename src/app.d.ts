// wasm-bindgen writes app.js at build time.
export default function start(): Promise<unknown>;
