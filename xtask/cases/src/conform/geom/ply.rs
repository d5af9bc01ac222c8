//! Reads the reference meshes: binary PLY with nothing but `f32` positions and `u32` triangles.

/// The triangles' corners, or `None` if the file is of another layout.
pub(crate) fn triangles(file: &[u8]) -> Option<Vec<[[f32; 3]; 3]>> {
    const END: &[u8] = b"end_header\n";
    let (header, body) = file.split_at(file.windows(END.len()).position(|window| window == END)? + END.len());
    let header = str::from_utf8(header).ok().filter(|header| header.contains("binary_little_endian"))?;
    let count = |element: &str| header.lines().find_map(|line| line.strip_prefix(element))?.parse::<usize>().ok();
    let (vertices, faces) = body.split_at_checked(count("element vertex ")?.checked_mul(12)?)?;
    if faces.len() != count("element face ")?.checked_mul(13)? {
        return None;
    }
    let vertices = vertices.as_chunks::<4>().0.as_chunks::<3>().0;
    let corner = |index: [u8; 4]| Some(vertices.get(u32::from_le_bytes(index) as usize)?.map(f32::from_le_bytes));
    let triangle = |face: &[u8]| match (face[0], face[1..].as_chunks().0) {
        (3, &[a, b, c]) => Some([corner(a)?, corner(b)?, corner(c)?]),
        _ => None,
    };
    faces.chunks(13).map(triangle).collect()
}
