/** A fault in how Sluice was started. It is printed as two lines, without a stack trace. */
export class SetupError extends Error {
  override readonly name = 'SetupError';

  constructor(
    cause: string,
    readonly nextStep: string,
  ) {
    super(cause);
  }
}
