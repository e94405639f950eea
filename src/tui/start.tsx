export async function startConsole(..._: unknown[]): Promise<void> {
  throw new Error('This build has commands only. See: handrail --help');
}
