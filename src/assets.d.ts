// Written from public/assets by the dev server, the build and the tests. Commit it; do not edit it.
interface PixelfitAssets {
  sprites: {
    "floor": { tags: never; slices: never };
    "heart": { tags: never; slices: never };
    "hero": { tags: never; slices: never };
    "slime": { tags: never; slices: never };
    "spark": { tags: never; slices: never };
  };
  maps: {
  };
  sounds: "hurt" | "pop" | "shoot";
  fonts: never;
  data: never;
  groups: never;
}
