// Starts the app.

import start from "./app.js";

await start();
