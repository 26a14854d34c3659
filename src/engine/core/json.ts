/** A deep copy of JSON data. */
export function copyJson<T>(data: T): T {
  return JSON.parse(JSON.stringify(data)) as T;
}
