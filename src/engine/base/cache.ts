/**
 * Keeps what is made from each piece of plain data, such as a texture or a text's layout, for as
 * long as it is drawn. This is why games never free anything themselves.
 */
export class Cache<Key, Value> {
  private readonly entries = new Map<Key, { value: Value; used: boolean }>();

  constructor(
    private readonly create: (key: Key) => Value,
    private readonly free: (value: Value) => void = () => {},
  ) {}

  get(key: Key): Value {
    let entry = this.entries.get(key);
    if (!entry) {
      entry = { value: this.create(key), used: true };
      this.entries.set(key, entry);
    }
    entry.used = true;
    return entry.value;
  }

  /** Frees what was not asked for since the last sweep. Twice in a row frees everything. */
  sweep(): void {
    for (const [key, entry] of this.entries) {
      if (!entry.used) {
        this.entries.delete(key);
        this.free(entry.value);
      }
      entry.used = false;
    }
  }
}
