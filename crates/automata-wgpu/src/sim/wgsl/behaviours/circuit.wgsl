// Electricity, as in `rules/behaviour/circuit.rs`. A workgroup takes a tile through all of a step's passes, and repeats
// its neighbours' work in a margin. They read its old charges meanwhile, so the new ones wait in the spread texture for a
// second kernel. No harm is done there: these chunks stay listed, so that texture is written anew before it is read.

const_assert CIRCUIT_WAKES_SIDEWAYS <= CHUNK;
const_assert CIRCUIT_TILE * CIRCUIT_TILE == THREADS;

const WIDE = CIRCUIT_TILE + 2 * CIRCUIT_PASSES;
const CELLS_PER_THREAD = WIDE * WIDE / THREADS;
const_assert WIDE * WIDE % THREADS == 0;

// A terminal is a cell's charge, these two flags, its circuits and its resistance.
const CHARGE_MASK = 0x3FFFu;
const HAS_CHANGED = 1u << 14u;
const IS_POWER = 1u << 15u;
const CIRCUITS_MASK = 0xFFu << 16u;
const RESISTANCE_SHIFT = 24u;
const_assert FULL_CHARGE <= CHARGE_MASK;

var<workgroup> terminals: array<u32, WIDE * WIDE>;

fn terminal_at(place: vec2i) -> u32 {
    if !is_inside(place) {
        return 0u;
    }
    let material = material_of(cell_at(place));
    let nature = (rules.habits[material].circuits << 16u) | (rules.habits[material].resistance << RESISTANCE_SHIFT);
    return value_at(PLANE_CHARGE, place) | select(0u, IS_POWER, is_kind(material, IS_SOURCE)) | nature;
}

fn next_charge(at: i32) -> u32 {
    let own = terminals[at];
    let charge = own & CHARGE_MASK;
    let resistance = own >> RESISTANCE_SHIFT;
    if resistance == 0u {
        return 0u;
    }
    if has(own, IS_POWER) {
        return FULL_CHARGE;
    }
    if charge != 0u && charge <= RESTING_CHARGE {
        return charge - 1u;
    }
    var best = 0u;
    for (var facing = 0u; facing < 4u; facing++) {
        // The rim of the margin comes out wrong, but that does not reach the tile in one step.
        let other = terminals[clamp(at + dot(step_of(facing), vec2i(1, WIDE)), 0, WIDE * WIDE - 1)];
        best = max(best, select(0u, other & CHARGE_MASK, has(own & other, CIRCUITS_MASK)));
    }
    let supply = best - min(best, resistance);
    return select(select(0u, supply, supply > RESTING_CHARGE), RESTING_CHARGE, supply < charge);
}

fn in_tile(thread: u32) -> vec2i {
    return vec2i(i32(thread) % CIRCUIT_TILE, i32(thread) / CIRCUIT_TILE);
}

@compute @workgroup_size(THREADS)
fn spread_power(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let corner = tile_near_activity(group, vec2i(CIRCUIT_TILE));
    if !is_inside(corner) {
        return;
    }
    var has_power = false;
    for (var slot = 0; slot < CELLS_PER_THREAD; slot++) {
        let at = slot * THREADS + i32(thread);
        terminals[at] = terminal_at(corner - CIRCUIT_PASSES + vec2i(at % WIDE, at / WIDE));
        has_power |= has(terminals[at], CHARGE_MASK | IS_POWER);
    }

    // Most tiles have none.
    if workgroup_any(thread, has_power) {
        for (var turn = 0; turn < CIRCUIT_PASSES; turn++) {
            var charges: array<u32, CELLS_PER_THREAD>;
            for (var slot = 0; slot < CELLS_PER_THREAD; slot++) {
                charges[slot] = next_charge(slot * THREADS + i32(thread));
            }
            workgroupBarrier();
            for (var slot = 0; slot < CELLS_PER_THREAD; slot++) {
                let at = slot * THREADS + i32(thread);
                if charges[slot] != (terminals[at] & CHARGE_MASK) {
                    terminals[at] = (terminals[at] & ~CHARGE_MASK) | HAS_CHANGED | charges[slot];
                }
            }
            workgroupBarrier();
        }
    }
    let own = in_tile(thread);
    if is_inside(corner + own) {
        textureStore(spread_cells, corner + own, vec4u(terminals[dot(own + CIRCUIT_PASSES, vec2i(1, WIDE))]));
    }
}

@compute @workgroup_size(THREADS)
fn keep_power(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = tile_near_activity(group, vec2i(CIRCUIT_TILE)) + in_tile(thread);
    if is_inside(place) {
        let terminal = textureLoad(spread_cells, place).r;
        // A charge that has changed and come back still wakes its chunk.
        if has(terminal, HAS_CHANGED) {
            textureStore(planes, place, layer_of(PLANE_CHARGE), vec4u(terminal & CHARGE_MASK));
            wake(place);
        }
    }
}
