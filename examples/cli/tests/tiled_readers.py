"""Reads an exported Tiled map with pytmx and pytiled-parser, and compares it with the same region as CSV.

Usage: python3 tiled_readers.py PATH/TO/lite
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pytiled_parser
import pytmx

LEFT, TOP, WIDTH, HEIGHT = -40, -30, 90, 70
TILE = 16
CONFIG = {
    "freq": 9,
    "biomemap": [["<b>&\"é'</b>"], ["grass"]],
    "biomes": {"grass": {"childentities": [{"name": "dog", "chance": 5}], "structures": [{"name": "hut", "chance": 1}]}},
    "structures": {"hut": {"data": [["wall", 0], ["door", "wall"]], "rotate": True}},
}
PLACES = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]


def read_with_pytmx(path):
    """The names in the two tile layers, the structures' turns, and the entities."""
    level = pytmx.TiledMap(str(path))
    layers = [[(level.get_tile_properties(x, y, n) or {}).get("name", "") for x, y in PLACES] for n in (0, 1)]
    turns = {hut.properties["turn"] for hut in level.get_layer_by_name("structures")}
    entities = {(it.x // TILE, it.y // TILE): it.name for it in level.get_layer_by_name("entities")}
    return layers, turns, entities


def read_with_pytiled_parser(path):
    """The same."""
    level = pytiled_parser.parse_map(path)
    names = {number + 1: tile.properties["name"] for number, tile in level.tilesets[1].tiles.items()}
    biomes, items, structures, entities = level.layers
    layers = [[names.get(layer.data[y][x], "") for x, y in PLACES] for layer in (biomes, items)]
    turns = {hut.properties["turn"] for hut in structures.tiled_objects}
    return layers, turns, {(it.coordinates.x // TILE, it.coordinates.y // TILE): it.name for it in entities.tiled_objects}


def main():
    lite = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "world.json").write_text(json.dumps(CONFIG))
        for out in ("a.tmx", "a.csv"):
            flags = ["--config", "world.json", "--region", f"{LEFT},{TOP},{WIDTH},{HEIGHT}", "--out", out]
            subprocess.run([lite, "terrain", *flags], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        rows = list(csv.DictReader((folder / "a.csv").read_text(encoding="utf-8").splitlines()))
        layers = [[row[column] for row in rows] for column in ("biome", "item")]
        entities = {place: row["entity"] for place, row in zip(PLACES, rows) if row["entity"]}
        assert entities and len(set(layers[0])) == 2 and len(set(layers[1])) == 3
        for read in (read_with_pytmx, read_with_pytiled_parser):
            assert read(folder / "a.tmx") == (layers, {0, 90, 180, 270}, entities), read.__name__
    print("pytmx and pytiled-parser read the map")


main()
