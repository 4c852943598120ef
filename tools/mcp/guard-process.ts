import { spawn } from "node:child_process";

/** After its input closes, a server has this long to end before SIGTERM, and then before SIGKILL. */
const TERM_MS = 200;
const KILL_MS = 1500;

/** Waits for its input to close, then ends a process and all that it started. */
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
 * Sees to it that the process group led by `pid` ends when this process does, even by SIGKILL, which no handler here
 * could do. A launcher such as npx passes no signal on, hence the group. Gives a function that ends it sooner.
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
