/** Flags, environment or saved settings contradict each other or name nothing. */
export class SettingsError extends Error {
  override readonly name = 'SettingsError';
}
