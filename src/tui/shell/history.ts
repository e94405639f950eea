import { type Location, locationText } from './location.ts';

const MOST_VISITS = 100;

/** What a screen keeps beside its location, such as the selected row, by name. */
export type Memory = Map<string, unknown>;

interface Visit {
  readonly location: Location;
  /** The screen's memory as it was when the user moved on. */
  left?: Memory;
}

/** The way back, and each screen's memory. Locations are kept as they were asked for, and read through `resolve`. */
export class History {
  private earlier: Visit[] = [];
  private latest: Visit;
  private readonly memories = new Map<string, Memory>();
  resolve = (location: Location): Location => location;

  constructor(start: Location) {
    this.latest = { location: start };
  }

  get location(): Location {
    return this.resolve(this.latest.location);
  }

  get hasWayBack(): boolean {
    return this.earlier.length > 0;
  }

  memoryOf(path: string): Memory {
    const memory = this.memories.get(path) ?? new Map();
    this.memories.set(path, memory);
    return memory;
  }

  /** A path with the query that it last had. */
  lastAt(path: string): Location {
    const locations = [...this.earlier, this.latest].map(({ location }) => this.resolve(location));
    return locations.findLast((location) => location.path === path) ?? { path, query: '' };
  }

  /** With `afresh`, the screen starts without its memory. */
  push(location: Location, { afresh = false } = {}): void {
    const resolved = this.resolve(location);
    if (locationText(resolved) === locationText(this.location)) return;
    this.latest.left = new Map(this.memoryOf(this.location.path));
    this.earlier = [...this.earlier, this.latest].slice(-MOST_VISITS);
    this.latest = { location };
    if (afresh) this.memories.delete(resolved.path);
  }

  replace(location: Location): void {
    this.latest = { location };
  }

  back(): void {
    const previous = this.earlier.pop();
    if (!previous) return;
    this.latest = previous;
    this.memories.set(this.location.path, new Map(previous.left));
  }

  restart(location: Location): void {
    this.earlier = [];
    this.latest = { location };
    this.memories.clear();
  }
}
