// Usage: node run_pyodide.mjs SCRIPT WHEEL...  Prints what the script's `main()` returns.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, ...wheels] = process.argv.slice(2);
const pyodide = await loadPyodide();
await pyodide.loadPackage(wheels, { messageCallback: () => {} });
pyodide.runPython(readFileSync(script, "utf8"));
console.log(pyodide.runPython("main()"));
