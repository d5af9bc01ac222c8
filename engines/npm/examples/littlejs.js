// A player on a shore, with LittleAutomata's calls as a plug-in of LittleJS.
import * as granular from "lite-worlds/littleautomata";
import * as littlejs from "littlejsengine";

const { MaterialId, paintCircle, paintLine } = granular;
const { keyIsDown, mouseIsDown, mouseWasPressed, rgb, vec2 } = littlejs;

/** An object that stands on the grid, and floats in it. */
class Thing extends littlejs.EngineObject {
  density = 500;

  update() {
    granular.GranularPhysicsBridge.resolveEntityCollision(this);
  }
}

class Player extends Thing {
  density = 900;

  update() {
    super.update();
    this.velocity.x = 0.08 * (Number(keyIsDown("ArrowRight")) - Number(keyIsDown("ArrowLeft")));
    if (keyIsDown("ArrowUp") && this.groundObject) this.velocity.y = 0.2;
  }
}

/** @type {Player} */
export let player;

function gameInit() {
  littlejs.setGravity(vec2(0, -0.01));
  littlejs.setCanvasClearColor(rgb(0.55, 0.75, 0.95));
  granular.initGranularEngine({
    gridWidth: 256,
    gridHeight: 144,
    originX: -8,
    originY: -4.5,
    lifelike: true,
    littlejs,
    plugin: true,
  });
  paintLine(2, -2.8, 8, -2.8, 1.2, MaterialId.WATER);
  paintLine(-8, -3.5, -1, -3.5, 2.2, MaterialId.STONE);
  paintLine(-8, -4.5, 8, -4.5, 0.6, MaterialId.STONE);
  paintCircle(-1.5, 1.5, 1.1, MaterialId.SAND);
  player = new Player(vec2(-6, 0), vec2(0.5, 1), undefined, 0, rgb(0.9, 0.2, 0.2));
  new Thing(vec2(5, 2), vec2(1.5, 0.75), undefined, 0, rgb(0.5, 0.3, 0.1));
}

function gameUpdate() {
  const { x, y } = littlejs.mousePos;
  littlejs.setCameraScale(littlejs.mainCanvasSize.x / 16);
  if (mouseIsDown(0)) paintCircle(x, y, 0.3, MaterialId.SAND);
  if (mouseWasPressed(2)) granular.createExplosion(x, y, 1.2, 2);
}

function gameRenderPost() {
  const { x: width } = littlejs.mainCanvasSize;
  littlejs.drawTextScreen(
    "arrows: walk and jump   left click: sand   right click: blast",
    vec2(width / 2, width / 20),
    width / 40,
  );
}

const nothing = () => {};
littlejs.engineInit(gameInit, gameUpdate, nothing, nothing, gameRenderPost);
