// A walk over a generated valley. lite makes the ground and moves the walker, and three.js draws.
import { Bvh, Character } from "lite-worlds/geom";
import { Terrain } from "lite-worlds/terrain";
import * as THREE from "three";

const SIDE = 512;
const terrain = new Terrain({ seed: 1, landscape: { edition: 2 } });
const corner = { x: -5000, y: -1500 };
const { positions, normals, biomes, indices } = terrain.mesh({ ...corner, width: SIDE, height: SIDE, lod: 2 });
const palette = terrain.colors.map((rgba) => new THREE.Color(rgba >>> 8).toArray());
const colors = [...biomes].flatMap((biome) => palette[biome]);
const geometry = new THREE.BufferGeometry()
  .setAttribute("position", new THREE.BufferAttribute(positions, 3))
  .setAttribute("normal", new THREE.BufferAttribute(normals, 3))
  .setAttribute("color", new THREE.Float32BufferAttribute(colors, 3))
  .setIndex(new THREE.BufferAttribute(indices, 1));
const ground = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ vertexColors: true }));

// The tree takes three.js's mesh as it is, and the character moves its vector.
const level = new Bvh(ground);
export const character = new Character({ radius: 1, height: 4, step_height: 1, snap_distance: 1 });
const body = new THREE.CapsuleGeometry(1, 2).translate(0, 2, 0);
export const walker = new THREE.Mesh(body, new THREE.MeshLambertMaterial({ color: "crimson" }));
const start = terrain.heightAt(corner.x + SIDE / 2, corner.y + SIDE * 0.8) * terrain.heightScale;
walker.position.set(SIDE / 2, start + 2, SIDE * 0.8);

const sun = new THREE.DirectionalLight("white", 2.5);
sun.position.set(-2, 1.5, 1);
export const scene = new THREE.Scene().add(ground, walker, sun, new THREE.HemisphereLight("lightblue", "tan", 0.8));
scene.background = new THREE.Color("lightblue");
scene.fog = new THREE.Fog("lightblue", 100, SIDE);
const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight, 1, SIDE);
const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

/** @type {Set<string>} */
const keys = new Set();
addEventListener("keydown", (event) => keys.add(event.key));
addEventListener("keyup", (event) => keys.delete(event.key));
/** @type {(more: string, less: string) => number} */
const axis = (more, less) => Number(keys.has(more)) - Number(keys.has(less));

const raycaster = new THREE.Raycaster();
const tree = new THREE.Mesh(
  new THREE.ConeGeometry(2, 8).translate(0, 4, 0),
  new THREE.MeshLambertMaterial({ color: "green" }),
);
addEventListener("click", ({ clientX, clientY }) => {
  raycaster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  const planted = tree.clone();
  if (level.raycast(raycaster.ray, { point: planted.position })) scene.add(planted);
});

const motion = new THREE.Vector3();
const behind = new THREE.Vector3(0, 18, 45);
let fall = 0;
let before = 0;
renderer.setAnimationLoop((now) => {
  const seconds = Math.min((now - before) / 1000, 0.1);
  before = now;
  fall = (character.onGround ? 0 : fall) + 40 * seconds;
  motion.set(20 * axis("ArrowRight", "ArrowLeft"), -fall, 20 * axis("ArrowDown", "ArrowUp")).multiplyScalar(seconds);
  character.move(level, walker.position, motion);
  // The ground ends there.
  walker.position.x = THREE.MathUtils.clamp(walker.position.x, 2, SIDE - 2);
  walker.position.z = THREE.MathUtils.clamp(walker.position.z, 2, SIDE - 2);
  camera.position.addVectors(walker.position, behind);
  camera.lookAt(walker.position);
  renderer.render(scene, camera);
});
