//! glTF 2.0: a node for each patch, with positions, normals and the biomes' colours. A tile is a metre.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lite_terrain::{Mesh, Patch, Planes};
use serde_json::{Value, json};

use super::source::Source;
use crate::files::Files;
use lite_kit::map::Palette;
use lite_kit::output::Output;

/// The cells along a patch. Its vertices can then be counted in 16 bits.
const CELLS: u32 = 254;
/// A binary glTF counts its bytes in 32 bits, and this leaves room for its JSON.
const MAX_BYTES: u64 = 4_000_000_000;
/// A vertex is a position, a normal, and a colour in four 16-bit parts. A cell is six 16-bit indices.
const VERTEX_BYTES: u64 = 32;
const CELL_BYTES: u64 = 12;

/// A binary glTF has a header of 12 bytes, and one of 8 for each of its two chunks.
const GLB_HEADER_BYTES: u32 = 12 + 2 * 8;

// OpenGL's numbers for types and buffers, which glTF uses.
const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

fn patches(source: &Source) -> Result<Vec<Patch>> {
    // There is one cell fewer than there are samples.
    let stride = source.region.stride;
    let [columns, rows] = source.region.size.map(|side| side - 1);
    ensure!(stride.is_power_of_two() && stride <= 1 << 16, "a mesh needs a --stride of 1, 2, 4 and so on to 65536");
    ensure!(columns > 0 && rows > 0, "a mesh needs at least two samples each way; widen the region");
    // Each patch repeats the vertices along its neighbours' edges.
    let bytes = u64::from(columns + columns.div_ceil(CELLS))
        * u64::from(rows + rows.div_ceil(CELLS))
        * (VERTEX_BYTES + CELL_BYTES);
    ensure!(bytes <= MAX_BYTES, "the mesh would pass 4 GB; use a smaller region or a larger --stride");
    let starts = |end| (0..end).step_by(CELLS as usize);
    let patch = |[x, y]: [u32; 2]| {
        let size = [columns - x, rows - y].map(|cells| cells.min(CELLS) * stride);
        Patch::new(source.part([x, y], [1, 1]).origin, size).with_lod(stride.ilog2())
    };
    Ok(starts(rows).flat_map(|y| starts(columns).map(move |x| [x, y])).map(patch).collect())
}

/// The JSON and the length of the buffer. It states each patch's bounds, so the heights are read once for it alone.
fn describe(source: &mut Source, patches: &[Patch]) -> Result<(Value, u64)> {
    source.bar.set_length(2 * patches.len() as u64);
    source.bar.set_message("patches");
    let mut nodes = vec![];
    let mut meshes = vec![];
    let mut views = vec![];
    let mut accessors = vec![];
    let mut heights = Vec::new();
    let mut offset = 0;
    for (n, patch) in patches.iter().enumerate() {
        let region = patch.vertices()?;
        let cells = region.size.map(|side| side - 1);
        heights.resize(region.count() as usize, 0.0);
        source.fill(region, Planes::default().with_height(&mut heights))?;
        let bound =
            |pick: fn(f32, f32) -> f32| heights.iter().copied().fold(heights[0], pick) * source.terrain.height_scale();
        let min = [0.0, bound(f32::min), 0.0];
        let max = [patch.size[0] as f32, bound(f32::max), patch.size[1] as f32];

        // Each patch adds two views of the buffer and four accessors, hence `2 * n` and `4 * n`.
        let count = region.count();
        let cells = u64::from(cells[0] * cells[1]);
        let vertex_bytes = count * VERTEX_BYTES;
        let index_bytes = cells * CELL_BYTES;
        views.extend([
            json!({"buffer": 0, "byteOffset": offset, "byteLength": vertex_bytes, "byteStride": VERTEX_BYTES, "target": ARRAY_BUFFER}),
            json!({"buffer": 0, "byteOffset": offset + vertex_bytes, "byteLength": index_bytes, "target": ELEMENT_ARRAY_BUFFER}),
        ]);
        offset += vertex_bytes + index_bytes;
        accessors.extend([
            json!({"bufferView": 2 * n, "count": count, "componentType": FLOAT, "type": "VEC3", "min": min, "max": max}),
            json!({"bufferView": 2 * n, "byteOffset": 12, "count": count, "componentType": FLOAT, "type": "VEC3"}),
            json!({"bufferView": 2 * n, "byteOffset": 24, "count": count, "componentType": UNSIGNED_SHORT, "type": "VEC4", "normalized": true}),
            json!({"bufferView": 2 * n + 1, "count": 6 * cells, "componentType": UNSIGNED_SHORT, "type": "SCALAR"}),
        ]);
        let attributes = json!({"POSITION": 4 * n, "NORMAL": 4 * n + 1, "COLOR_0": 4 * n + 2});
        meshes.push(json!({"primitives": [{"attributes": attributes, "indices": 4 * n + 3, "material": 0}]}));
        // Places count from the region's corner, since floats are coarse far from the origin.
        let [x, y] = [0, 1].map(|axis| patch.origin[axis].abs_diff(source.region.origin[axis]));
        nodes.push(
            json!({"name": format!("{},{}", patch.origin[0], patch.origin[1]), "mesh": n, "translation": [x, 0, y]}),
        );
        source.bar.inc(1);
    }
    let document = json!({
        "asset": {"version": "2.0", "generator": "lite terrain"},
        "scene": 0,
        "scenes": [{"nodes": Vec::from_iter(0..nodes.len())}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [{"name": "ground", "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 1}}],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": offset}],
    });
    Ok((document, offset))
}

fn write_buffer(source: &mut Source, patches: &[Patch], out: &mut impl Write) -> Result<()> {
    let palette = Palette::new(&source.terrain);
    let mut mesh = Mesh::default();
    // Vertex colours are linear.
    let linear: [u16; 256] =
        std::array::from_fn(|byte| (lite_color::srgb_to_linear(byte as f32 / 255.0) * 65_535.0 + 0.5) as u16);
    for patch in patches {
        source.reader().mesh(*patch, &mut mesh)?;
        for ((&position, &normal), &biome) in mesh.positions.iter().zip(&mesh.normals).zip(&mesh.biomes) {
            out.write_all([position, normal].map(|vector| vector.map(f32::to_le_bytes)).as_flattened().as_flattened())?;
            let [red, green, blue] = palette.biome(biome).map(|byte| linear[usize::from(byte)]);
            out.write_all([red, green, blue, u16::MAX].map(u16::to_le_bytes).as_flattened())?;
        }
        out.write_all(&mesh.indices.iter().flat_map(|&index| (index as u16).to_le_bytes()).collect::<Vec<_>>())?;
        source.bar.inc(1);
    }
    Ok(())
}

pub(super) fn write_glb(source: &mut Source, out: &mut impl Write) -> Result<()> {
    let patches = patches(source)?;
    let (document, buffer_len) = describe(source, &patches)?;
    let mut text = serde_json::to_vec(&document)?;
    // The format wants chunks of whole words, and JSON padded with spaces.
    text.resize(text.len().next_multiple_of(4), b' ');
    let text_len = text.len() as u32;
    let buffer_len = buffer_len as u32;
    let total = GLB_HEADER_BYTES + text_len + buffer_len;
    out.write_all(
        [*b"glTF", 2_u32.to_le_bytes(), total.to_le_bytes(), text_len.to_le_bytes(), *b"JSON"].as_flattened(),
    )?;
    out.write_all(&text)?;
    out.write_all([buffer_len.to_le_bytes(), *b"BIN\0"].as_flattened())?;
    write_buffer(source, &patches, out)
}

/// Returns the file of the buffer, for the caller to put in place.
pub(super) fn write_gltf(source: &mut Source, path: &Path, out: &mut Output, files: &mut Files) -> Result<Output> {
    let patches = patches(source)?;
    let buffer_path = path.with_added_extension("bin");
    let name = buffer_path.file_name().and_then(|name| name.to_str()).context("the name is not Unicode; change it")?;
    // The JSON names the buffer by a URI, so other characters are percent-encoded.
    let encode = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
            char::from(byte).into()
        } else {
            format!("%{byte:02X}")
        }
    };
    let mut buffer = files.create_beside(out, &buffer_path)?;
    let (mut document, _) = describe(source, &patches)?;
    document["buffers"][0]["uri"] = name.bytes().map(encode).collect::<String>().into();
    serde_json::to_writer(&mut *out, &document)?;
    write_buffer(source, &patches, &mut buffer)?;
    Ok(buffer)
}
