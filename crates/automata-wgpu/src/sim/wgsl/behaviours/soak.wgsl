// The trade of heat where a cell has a heat capacity or latent heat, as in `rules/behaviour/soak.rs`.

const_assert SOAK_WAKES_SIDEWAYS <= CHUNK;

// What a cell of `material` at `temperature` gains from the cell at `other`.
fn gain_from(material: u32, temperature: u32, other: vec2i) -> i32 {
    let other_material = material_of(old_cell(other));
    if !is_inside(other) || !(is_kind(material, SOAKS) || is_kind(other_material, SOAKS)) {
        return 0;
    }
    let conductance = min(rules.habits[material].conductance, rules.habits[other_material].conductance);
    let excess = i32(rules.habits[other_material].capacity_power) - i32(rules.habits[material].capacity_power);
    let difference = i32(temperature_of(other_material, old_value(PLANE_HEAT, other))) - i32(temperature);

    // The cell of the larger capacity changes by whole units, and the other by that many times the ratio.
    let size = u32(abs(difference));
    let scaled = size >> u32(abs(excess));
    let least = min(min(size >> 3u, scaled >> 2u), min(conductance, 1u));
    let change = max((scaled * conductance) >> 10u, least);
    return sign(difference) * i32(change << u32(max(excess, 0)));
}

fn gather(place: vec2i) {
    let cell = old_cell(place);
    let heat = old_value(PLANE_HEAT, place);
    let temperature = temperature_of(material_of(cell), heat);
    var sum = i32(heat);
    for (var facing = 0u; facing < 4u; facing++) {
        sum += gain_from(material_of(cell), temperature, place + step_of(facing));
    }
    let new_heat = u32(clamp(sum, 0, HOTTEST));
    is_restless |= is_on(PLANE_HEAT) && new_heat != heat;
    store_cell(place, cell);
    store_value(PLANE_HEAT, place, new_heat);
}

@compute @workgroup_size(THREADS)
fn soak(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    gather_tile(group, thread);
}
