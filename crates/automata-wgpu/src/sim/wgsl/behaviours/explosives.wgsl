// Materials that explode by themselves, as in `edits/explosives.rs`. One kernel finds the first few. Another then turns
// each into an edit, which the kernels of an ordinary explosion carry out.

// The earlier place has the greater key, and no place has 0.
fn key_of(place: vec2i) -> u32 {
    return ~u32(place.y * MAX_SIDE + place.x);
}

@compute @workgroup_size(THREADS)
fn find_explosives(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    // An explosive keeps its chunk awake. `react` wakes only listed chunks, so its list has all that are.
    let corner = tile_near_activity(group, vec2i(CHUNK));
    if !is_inside(corner) || !has_flag(corner / CHUNK, AWAKE) {
        return;
    }
    for (var at = i32(thread); at < CHUNK * CHUNK; at += THREADS) {
        let place = corner + vec2i(at % CHUNK, at / CHUNK);
        if is_inside(place) && rules.habits[material_of(cell_at(place))].blast_radius != 0u {
            // Each slot keeps the greater of two keys, and hands on the lesser. In whatever order the threads come,
            // the slots end with the greatest keys, sorted.
            var key = key_of(place);
            for (var slot = 0; slot < BLASTS_PER_STEP; slot++) {
                key = min(key, atomicMax(&state.explosives[slot], key));
            }
        }
    }
}

@compute @workgroup_size(1)
fn arm_explosive() {
    // The blast's event comes after those that the step has listed.
    count_listed_events();
    let key = atomicLoad(&state.explosives[state.explosives_done]);
    state.explosives_done++;
    if key == 0u {
        armed.size.y = 0;
        armed.material = NONE;
        return;
    }

    let center = vec2i(vec2u(~key % MAX_SIDE, ~key / MAX_SIDE));
    let cell = cell_at(center);
    let habits = rules.habits[material_of(cell)];
    create(center, new_cell(habits.decays_into, variant_of(cell)));

    let radius = i32(habits.blast_radius);
    let lowest = max(center.y - radius, 0);
    let rows = min(center.y + radius + 1, setup.size.y) - lowest;
    armed.origin = vec2i(0, lowest);
    armed.size = vec2i(0, rows);
    armed.center = center;
    armed.radius = radius;
    armed.radius_squared = u32(radius * radius);
    armed.launch_speed = i32(habits.launch_speed);
    armed.power = habits.power_bits;
    armed.is_shielded = 1u;
    armed.material = material_of(cell);
    armed.report = vec4u(state.offset, u32(center.x | (center.y << 16u)), habits.power_bits);
    for (var row = 0; row < rows; row++) {
        let up = lowest + row - center.y;
        let half_width = square_root(radius * radius - up * up);
        let start = max(center.x - half_width, 0);
        let end = min(center.x + half_width + 1, setup.size.x);
        armed.data[row] = u32(start | ((end - start) << 16u));
    }
}
