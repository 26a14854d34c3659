/** Turns Tiled's XML into the shape of its JSON. Numbers stay text; the schema converts them. */
import { all, first, parseXml, type Tag } from '../files/xml.ts';

type Json = Record<string, unknown>;

const LAYERS = ['layer', 'objectgroup', 'imagelayer', 'group'];
/** A cell written as an element. CDATA is matched only so that it is passed over. */
const CELL =
  /<!\[CDATA\[[^]*?(?:\]\]>|$)|<tile(?:\s+gid\s*=\s*["'](\d+)["'])?\s*(?:\/>|>\s*<\/tile>)/g;

function property(tag: Tag): Json {
  const { name, type, propertytype, value = tag.text } = tag.attributes;
  if (type === 'list') return { name, type, value: all(tag, 'item').map(property) };
  return { name, type, propertytype, value: type === 'class' ? common(tag).properties : value };
}

function common(tag: Tag): Json {
  return { ...tag.attributes, properties: all(first(tag, 'properties'), 'property').map(property) };
}

function imageOf(tag: Tag): Json {
  const image = first(tag, 'image');
  // JSON holds an embedded image as a data URL.
  const source = first(image, 'data') ? 'data:' : image?.attributes.source;
  return { image: source, transparentcolor: image?.attributes.trans };
}

function tileset(tag: Tag): Json {
  return {
    ...common(tag),
    ...imageOf(tag),
    tileoffset: first(tag, 'tileoffset')?.attributes,
    tiles: all(tag, 'tile').map((tile) => ({
      ...common(tile),
      ...imageOf(tile),
      objectgroup: { objects: all(first(tile, 'objectgroup'), 'object').map(object) },
      animation: all(first(tile, 'animation'), 'frame').map((frame) => frame.attributes),
    })),
  };
}

function object(tag: Tag): Json {
  const json = common(tag);
  for (const { name, attributes, text } of tag.children) {
    if (name === 'text') json.text = { text };
    else if (['ellipse', 'point', 'capsule'].includes(name)) json[name] = true;
    else if (name === 'polygon' || name === 'polyline') {
      json[name] = (attributes.points?.match(/\S+/g) ?? []).map((pair) => {
        const [x, y] = pair.split(',');
        return { x, y };
      });
    }
  }
  return json;
}

function layer(tag: Tag): Json {
  const data = first(tag, 'data');
  const chunks = all(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: chunk.text }));
  return {
    ...common(tag),
    ...imageOf(tag),
    ...data?.attributes,
    ...(chunks.length > 0 ? { chunks } : { data: data?.text }),
    type: tag.name === 'layer' ? 'tilelayer' : tag.name,
    objects: all(tag, 'object').map(object),
    layers: all(tag, ...LAYERS).map(layer),
  };
}

/** A map, tileset or template, with its root's name as `type`. */
export function xmlToJson(xml: string): Json {
  // Cells become CSV first, since a DOM node for each would take gigabytes on a large map.
  const text = xml.replace(CELL, (whole, gid = '0') => (whole[1] === '!' ? whole : `${gid},`));
  const root = parseXml(text);
  const type = root.name;
  if (type === 'tileset') return { ...tileset(root), type };
  const tilesets = all(root, 'tileset').map(tileset);
  if (type === 'template') {
    return { type, tileset: tilesets[0], object: all(root, 'object').map(object)[0] };
  }
  return { ...common(root), type, tilesets, layers: all(root, ...LAYERS).map(layer) };
}
