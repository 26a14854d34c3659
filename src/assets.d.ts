// Written from public/assets by the dev server, the build and the tests. Commit it; do not edit it.
interface PixelfitAssets {
  sprites: {
    "bat": { tags: "fly"; slices: never };
    "brazier": { tags: "cold" | "lit"; slices: never };
    "crosshair": { tags: never; slices: never };
    "ember": { tags: never; slices: never };
    "gate": { tags: "shut" | "open"; slices: never };
    "heart": { tags: never; slices: never };
    "hero": { tags: "idle" | "walk" | "dash"; slices: never };
    "keeper": { tags: "idle"; slices: never };
    "logo": { tags: never; slices: never };
    "moth": { tags: "fly" | "cast"; slices: never };
    "orb": { tags: never; slices: never };
    "panel": { tags: never; slices: "box" };
    "puff": { tags: never; slices: never };
    "shade": { tags: "float" | "cast"; slices: never };
    "sister": { tags: "idle" | "walk" | "dash"; slices: never };
    "slime": { tags: "idle" | "hop"; slices: never };
    "spark": { tags: never; slices: never };
    "title": { tags: never; slices: never };
  };
  maps: {
    "levels/belfry": "Ground" | "Decor" | "Walls" | "Above" | "Things";
    "levels/crypt": "Ground" | "Decor" | "Walls" | "Above" | "Things";
    "levels/garden": "Ground" | "Decor" | "Walls" | "Above" | "Things";
  };
  objects: {
    "Bat": {};
    "Brazier": {};
    "Ember": {};
    "Exit": {};
    "Glow": { "color": number; "radius": number };
    "Heart": {};
    "Keeper": {};
    "Moth": {};
    "Shade": {};
    "Slime": {};
    "Start": {};
  };
  objectLayers: {
    "Things": "Bat" | "Brazier" | "Ember" | "Exit" | "Glow" | "Heart" | "Keeper" | "Moth" | "Shade" | "Slime" | "Start";
  };
  worlds: never;
  sounds: "music/boss" | "music/level" | "music/title" | "sounds/cast" | "sounds/choose" | "sounds/dash" | "sounds/hit" | "sounds/hurt" | "sounds/ignite" | "sounds/move" | "sounds/open" | "sounds/pickup" | "sounds/pop" | "sounds/roar" | "sounds/shoot";
  fonts: "japanese/font";
  data: never;
  groups: "japanese";
}
