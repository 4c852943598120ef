import { spawn } from "node:child_process";

/** After its input closes, a server gets SIGTERM at the first of these times and SIGKILL at the second. */
const TERM_MS = 200;
const KILL_MS = 1500;

/** This script waits for its input to close, and then ends a process and everything that the process started. */
const GUARD = `
const pid = Number(process.argv[1]);
const signal = (name) => { try { process.kill(-pid, name); } catch { process.exit(); } };
process.stdin.resume().on("close", () => {
  if (process.platform === "win32") return child_process.spawn("taskkill", ["/pid", pid, "/t", "/f"]).on("error", () => {});
  setInterval(() => signal(0), 10);
  setTimeout(() => signal("SIGTERM"), ${TERM_MS});
  setTimeout(() => process.exit(signal("SIGKILL")), ${KILL_MS});
});`;

/**
 * Makes sure that the process group led by `pid` ends when this process does. A separate guard process is used, because
 * no handler here would run after SIGKILL. The whole group is ended, because launchers such as npx do not pass signals
 * on. Call the returned function to end the group sooner.
 */
export function guardProcess(pid: number): () => Promise<void> {
  const guard = spawn(process.execPath, ["-e", GUARD, String(pid)], {
    stdio: ["pipe", "ignore", "ignore"],
    env: {},
    detached: true,
    windowsHide: true,
  });
  const ended = new Promise<void>((resolve) => guard.on("error", () => resolve()).on("exit", () => resolve()));
  guard.unref();
  return () => {
    guard.ref();
    guard.stdin.destroy();
    return ended;
  };
}
