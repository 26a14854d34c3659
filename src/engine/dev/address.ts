/** The scene that the page's address asks for, as in `?scene=boss&params={"level":2}`. */

export function sceneInAddress(): { name: string; params: unknown } | undefined {
  const query = new URLSearchParams(location.search);
  const [name, params] = [query.get('scene'), query.get('params')];
  if (name === null) return undefined;
  try {
    return { name, params: params === null ? undefined : JSON.parse(params) };
  } catch (cause) {
    throw new Error(`The address's params must be JSON, such as {"level":2}, and not ${params}`, {
      cause,
    });
  }
}
