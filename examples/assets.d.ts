// Written from public/assets by the dev server, the build and the tests. Commit it; do not edit it.
interface PixelfitAssets {
  sprites: {
    "hero": { tags: "idle" | "walk" | "cast"; slices: "lantern" };
    "slime": { tags: never; slices: never };
    "tiles": { tags: never; slices: never };
  };
  maps: {
    "garden": "Ground" | "Collision" | "Slimes" | "Start";
    "world#Level_0": "Ground" | "Things";
  };
  objects: {
    "": { "says"?: string };
    "Coin": { "worth": number };
    "Hero": {};
  };
  objectLayers: {
    "Slimes": "";
    "Start": "";
    "Things": "Coin" | "Hero";
  };
  sounds: "coin" | "hum" | "siren";
  fonts: never;
  data: never;
  groups: never;
}
