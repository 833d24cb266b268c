/** A failed call: the server's problem details, or `no_answer` when no answer came. */
export class Problem extends Error {
  constructor(
    readonly code: string,
    readonly detail = "",
    readonly status = 0,
    readonly retryAfterSeconds = 0,
  ) {
    super(code);
  }
}

export function asProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  // Anything else is our own bug, and should be seen in the console too.
  reportError(error);
  return new Problem("unexpected");
}
