// Written from public/assets by the dev server, the build and the tests. Commit it; do not edit it.
interface PixelfitAssets {
  sprites: {
    "crates/crate": { tags: never; slices: never };
    "crates/porter": { tags: "idle" | "cheer"; slices: never };
    "crates/tiles": { tags: never; slices: never };
    "hero": { tags: "idle" | "walk" | "cast"; slices: "lantern" };
    "hexes": { tags: never; slices: never };
    "ramps": { tags: never; slices: never };
    "slime": { tags: never; slices: never };
    "tiles": { tags: never; slices: never };
    "walls": { tags: never; slices: never };
  };
  maps: {
    "garden": "Ground" | "Collision" | "Slimes" | "Start";
    "hills/east": "Ground";
    "hills/west": "Ground";
    "island": "Land";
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
  worlds: "world" | "hills/hills";
  sounds: "coin" | "crates/push" | "crates/win" | "hum" | "siren";
  fonts: never;
  data: "inn-news" | "inn";
  groups: never;
}
