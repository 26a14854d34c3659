// Written from public/assets by the dev server, the build and the tests. Commit it; do not edit it.
interface PixelfitAssets {
  sprites: {
    "backdrop/cave": { tags: never; slices: never };
    "backdrop/cliffs": { tags: never; slices: never };
    "backdrop/clouds": { tags: never; slices: never };
    "backdrop/sea": { tags: never; slices: never };
    "backdrop/sky": { tags: never; slices: never };
    "crab": { tags: "walk"; slices: never };
    "door": { tags: never; slices: never };
    "faces": { tags: "heron" | "keeper" | "pip"; slices: never };
    "feather": { tags: "spin"; slices: never };
    "gull": { tags: "fly"; slices: never };
    "heart": { tags: never; slices: never };
    "hermit": { tags: "walk" | "hurt"; slices: never };
    "heron": { tags: "idle"; slices: never };
    "keeper": { tags: "idle"; slices: never };
    "key": { tags: "spin"; slices: never };
    "lift": { tags: never; slices: never };
    "logo": { tags: never; slices: never };
    "panel": { tags: never; slices: "panel" };
    "pip": { tags: "idle" | "run" | "jump" | "fall" | "climb" | "hurt"; slices: never };
    "postbox": { tags: "off" | "on"; slices: never };
    "puff": { tags: never; slices: never };
    "shell": { tags: "spin"; slices: never };
  };
  maps: {
    "world#Harbour": "Back" | "Scenery" | "Props" | "Fill" | "Walls" | "Built" | "Overlay" | "Things";
    "world#Cliffs": "Back" | "Scenery" | "Props" | "Fill" | "Walls" | "Built" | "Overlay" | "Things";
    "world#Cave": "Back" | "Scenery" | "Props" | "Fill" | "Walls" | "Built" | "Overlay" | "Things";
    "world#Den": "Back" | "Scenery" | "Props" | "Fill" | "Walls" | "Built" | "Overlay" | "Things";
    "world#Lighthouse": "Back" | "Scenery" | "Props" | "Fill" | "Walls" | "Built" | "Overlay" | "Things";
  };
  objects: {
    "Crab": {};
    "Door": {};
    "Feather": {};
    "Gate": { "guard": { "entityIid": string; "layerIid": string; "levelIid": string; "worldIid": string; "map": string } };
    "Gull": {};
    "Hermit": {};
    "Heron": {};
    "Hint": { "text": string };
    "Keeper": {};
    "Lift": { "to": { "x": number; "y": number } };
    "Postbox": {};
    "Shell": {};
    "Start": {};
  };
  objectLayers: {
    "Things": "Crab" | "Door" | "Feather" | "Gate" | "Gull" | "Hermit" | "Heron" | "Hint" | "Keeper" | "Lift" | "Postbox" | "Shell" | "Start";
  };
  worlds: "world";
  sounds: "music/cliffs" | "sounds/choose" | "sounds/fanfare" | "sounds/flap" | "sounds/hurt" | "sounds/jump" | "sounds/land" | "sounds/move" | "sounds/pickup" | "sounds/save" | "sounds/stomp" | "sounds/surf" | "sounds/unlock";
  fonts: never;
  data: never;
  groups: never;
}
