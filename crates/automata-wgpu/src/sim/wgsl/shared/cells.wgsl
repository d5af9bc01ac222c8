// Cells and what their materials can do.

// A cell is, from the low bits: material (8), life (8), vx (8), fall speed (5) and variant (3).
const LIFE_SHIFT = 8u;
const VX_SHIFT = 16u;
const SPEED_SHIFT = 24u;
const VARIANT_SHIFT = 29u;
const SPEED_MASK = 31u;

const AIR = 0u;

// A cell that catches fire by its flammability lives this long, plus up to as much again.
const LEAST_IGNITED_LIFE = 20u;

fn material_of(cell: u32) -> u32 {
    return cell & BYTE;
}

fn life_of(cell: u32) -> u32 {
    return (cell >> LIFE_SHIFT) & BYTE;
}

fn vx_of(cell: u32) -> i32 {
    // Shifting up and back down spreads the sign.
    return i32(cell << (24u - VX_SHIFT)) >> 24u;
}

fn speed_of(cell: u32) -> u32 {
    return (cell >> SPEED_SHIFT) & SPEED_MASK;
}

fn variant_of(cell: u32) -> u32 {
    return cell >> VARIANT_SHIFT;
}

fn with_vx(cell: u32, vx: i32) -> u32 {
    return (cell & ~(BYTE << VX_SHIFT)) | ((u32(vx) & BYTE) << VX_SHIFT);
}

fn with_speed(cell: u32, speed: u32) -> u32 {
    return (cell & ~(SPEED_MASK << SPEED_SHIFT)) | (speed << SPEED_SHIFT);
}

// A cell at rest. Only the low three bits of `variant` count.
fn still(material: u32, life: u32, variant: u32) -> u32 {
    let cell = material | (life << LIFE_SHIFT) | (variant << VARIANT_SHIFT);
    // Air is all zeros, so that one comparison finds it.
    return select(cell, AIR, material == AIR);
}

fn new_cell(material: u32, variant: u32) -> u32 {
    return still(material, rules.lifetime[material], variant);
}

fn ignited_life(luck: u32) -> u32 {
    return LEAST_IGNITED_LIFE + roll_below(luck, LEAST_IGNITED_LIFE);
}

// Clears the motion that a cell's material cannot have.
fn sanitized(cell: u32) -> u32 {
    let traits = traits_of(cell);
    if has(traits, FALLS) {
        return cell;
    }
    if has(traits, GAS) {
        return with_speed(cell, 0u);
    }
    return still(material_of(cell), life_of(cell), variant_of(cell));
}

// A material's traits are flags, over a low byte that orders materials by weight.
fn traits_of(cell: u32) -> u32 {
    return rules.traits[material_of(cell)];
}

fn is_air(traits: u32) -> bool {
    return (traits & (FLUID | FALLS | GAS)) == FLUID;
}

fn is_liquid(traits: u32) -> bool {
    return (traits & (FLUID | FALLS)) == (FLUID | FALLS);
}

fn is_powder(traits: u32) -> bool {
    return (traits & (FLUID | FALLS)) == FALLS;
}

// Such liquid moves with the waves, and neither falls nor flows.
fn is_lifelike(traits: u32) -> bool {
    return (setup.has_waves != 0u) & is_liquid(traits);
}

// This and the next take traits.
fn sinks_through(upper: u32, lower: u32) -> bool {
    // One of the two must be a fluid: powders do not sort among themselves.
    let can_trade = has(lower, FLUID | FALLS) & has(upper | lower, FLUID);
    return can_trade & ((upper & BYTE) > (lower & BYTE));
}

fn is_heavier_liquid(traits: u32, fluid: u32) -> bool {
    return is_liquid(traits) & sinks_through(traits, fluid);
}

fn is_inside(place: vec2i) -> bool {
    // A negative coordinate becomes a huge one.
    return all(vec2u(place) < vec2u(setup.size));
}

fn is_edge_open(edge: u32) -> bool {
    return has(setup.open_edges, edge);
}

// Beyond the edges there is bedrock.
fn cell_at(place: vec2i) -> u32 {
    if !is_inside(place) {
        return BEDROCK;
    }
    return textureLoad(cells, place).r;
}

// Writes a cell, and wakes its chunk if that changes it.
fn put_cell(place: vec2i, cell: u32) {
    if textureLoad(cells, place).r != cell {
        textureStore(cells, place, vec4u(cell));
        wake(place);
    }
}

// Whether a material has one of some `kinds` of behaviour, such as IS_FUEL.
fn is_kind(material: u32, kinds: u32) -> bool {
    return has(rules.habits[material].kinds, kinds);
}

// Such gas moves with the wind, and neither rises nor wanders in the other phases.
fn is_blown(traits: u32) -> bool {
    return has_air() & has(traits, GAS);
}

fn has_air() -> bool {
    return setup.node_counts.x != 0;
}

// What the heat plane holds beyond a material's temperatures is latent heat.
fn temperature_of(material: u32, heat: u32) -> u32 {
    return clamp(heat, rules.habits[material].coldest, rules.habits[material].hottest);
}

fn node_index(node: vec2i) -> i32 {
    return node.y * setup.node_counts.x + node.x;
}

fn is_still(node: AirNode) -> bool {
    return (node.speeds[0] | node.speeds[1] | node.pressure | node.breeze | node.blast) == 0;
}
