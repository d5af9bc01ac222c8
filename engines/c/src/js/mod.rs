//! What only the npm package needs: memory to pass arrays in, and the calls behind the originals' names.

mod betterterrain;
mod lite_noise;
mod littleautomata;
mod memory;
mod octree;
