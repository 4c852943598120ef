/** Runs `act` with a signal that also aborts after `seconds`. After that timeout, the error has the message `late`. */
export async function within<Result>(
  { seconds, late, signal }: { seconds: number; late: string; signal: AbortSignal | undefined },
  act: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const clock = new AbortController();
  const timer = setTimeout(() => clock.abort(), Math.min(seconds * 1000, 2 ** 31 - 1));
  try {
    return await act(signal ? AbortSignal.any([signal, clock.signal]) : clock.signal);
  } catch (error) {
    throw clock.signal.aborted ? new Error(late) : error;
  } finally {
    clearTimeout(timer);
  }
}
