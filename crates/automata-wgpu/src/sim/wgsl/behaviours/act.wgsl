// What a cell does by its own behaviour and that of its neighbours, as in `rules/behaviour/act.rs`, which says why.

const_assert ACT_WAKES_SIDEWAYS <= CHUNK;

// Of the cell that this thread works on.
var<private> own_cell: u32;
var<private> own_heat: u32;
var<private> own_roll: u32;
var<private> has_ignited: bool;

// The walls round the world do nothing, whatever bedrock does.
fn is_kind_at(place: vec2i, kinds: u32) -> bool {
    return is_inside(place) && is_kind(material_of(old_cell(place)), kinds);
}

// Rolls against odds. Any above 0 keep the cell awake.
fn wins(odds: u32) -> bool {
    is_restless |= odds != 0u;
    let has_won = beats(own_roll, odds);
    own_roll = mixed(own_roll);
    return has_won;
}

fn turn_into(product: u32, heat: u32) {
    let own_temperature = rules.habits[product].own_temperature;
    own_cell = new_cell(product, own_roll);
    own_heat = select(own_temperature, heat, own_temperature == NEVER);
}

fn become_flame(flame: u32, heat: u32) {
    turn_into(flame, heat);
    own_cell -= roll_below(own_roll, life_of(own_cell) / 2u + 1u) << LIFE_SHIFT;
}

// A young flame spreads upward, a little older with each cell.
fn flare(place: vec2i) {
    // Four choices look straight down, two at the lower corners and two to the sides.
    let luck = roll_byte(state.keys[FOR_FLARE], place);
    let choice = luck % 8u;
    let source = place + vec2i(select(0, 2 * i32(choice % 2u) - 1, choice >= 4u), select(-1, 0, choice >= 6u));
    // Four columns share a damping for a while, which parts a sheet of fire into tongues.
    let tongues = dice_key(FOR_ACT, vec2u(state.tick.x >> TONGUE_BITS, 0u));
    let damping = roll_byte(tongues, vec2i(place.x & ~3, 0)) % 4u;
    let loss = select(select(choice / 3u, 2u, choice >= 4u), 5u, choice >= 6u) + damping;
    let other = old_cell(source);
    let own_life = select(0u, life_of(own_cell), is_kind(material_of(own_cell), IS_FLAME));
    if !is_kind(material_of(other), IS_FLAME) || life_of(other) < FLARING_LIFE || life_of(other) - loss <= own_life {
        return;
    }
    // No flame passes between two cells that touch at a corner.
    if source.y == place.y || is_kind_at(place - vec2i(0, 1), FEEDS_FIRE) {
        own_cell = still(material_of(other), life_of(other) - loss, luck >> 5u);
        own_heat = old_value(PLANE_HEAT, source);
    }
}

fn take_flame(place: vec2i) {
    var odds = 0u;
    var fuel = AIR;
    var is_near_flame = is_kind(material_of(own_cell), IS_FLAME);
    var heat = 0u;
    for (var facing = 0u; facing < 4u; facing++) {
        let other = place + step_of(facing);
        let material = material_of(old_cell(other));
        is_near_flame |= is_kind(material, IS_FLAME);
        if is_inside(other) && rules.habits[material].odds_of_flame > odds {
            let other_heat = old_value(PLANE_HEAT, other);
            if other_heat >= rules.habits[material].burns_from {
                odds = rules.habits[material].odds_of_flame;
                fuel = material;
                heat = other_heat;
            }
        }
    }
    // Away from any flame, a liquid must be hotter than burning makes it.
    let is_unlit = is_kind(fuel, IS_LIQUID) && !is_near_flame && heat <= rules.habits[fuel].burns_at;
    if wins(select(odds, 0u, is_unlit)) {
        become_flame(rules.habits[fuel].flame, heat);
    } else {
        flare(place);
    }
}

fn end_flame(material: u32) {
    let product = select(AIR, rules.habits[material].decays_into, wins(rules.habits[material].odds_of_soot));
    turn_into(product, select(own_heat, setup.planes[PLANE_HEAT].at_rest, product == AIR));
}

// Its own flames do not smother fuel that burns, but a flame alone cannot light it.
fn is_air_for(place: vec2i, is_hot: bool) -> bool {
    return is_kind_at(place, FEEDS_FIRE) && (is_hot || !is_kind_at(place, IS_FLAME));
}

fn burn(place: vec2i, material: u32) {
    let habits = rules.habits[material];
    let needs_air = !is_kind(material, BURNS_BURIED);
    let is_hot = own_heat >= habits.burns_from;

    // 1. Look round.
    var is_aired = !needs_air;
    var is_licked = false;
    var coolest_liquid = u32(NEVER);
    for (var facing = 0u; facing < 4u; facing++) {
        let way = step_of(facing);
        let other = place + way;
        is_aired |= is_air_for(other, is_hot);
        if is_kind_at(other, IS_IGNITER) {
            is_licked = true;
            is_aired |= !is_hot && (is_air_for(other + way.yx, false) || is_air_for(other - way.yx, false));
        }
        if is_kind_at(other, DOUSES) {
            let temperature = temperature_of(material_of(old_cell(other)), old_value(PLANE_HEAT, other));
            coolest_liquid = min(coolest_liquid, temperature);
        }
    }

    // 2. Water puts it out, and keeps it from catching.
    if needs_air && coolest_liquid < habits.burns_from {
        own_heat = select(own_heat, coolest_liquid, is_hot);
        return;
    }

    // 3. It burns if it is hot or catches, which keeps it hot. A liquid burns only under a flame.
    if !is_aired || !(is_licked || (is_hot && !(needs_air && is_kind(material, IS_LIQUID)))) {
        return;
    }
    if !is_hot {
        if !wins(habits.odds_of_catching) {
            return;
        }
    }
    has_ignited = own_heat < habits.burns_from + IGNITION_MARGIN;
    own_heat = max(own_heat, habits.burns_at);

    // 4. In the end it is used up.
    if wins(habits.odds_of_burning_away) {
        if wins(habits.odds_of_leaving) {
            turn_into(habits.leaves, own_heat);
        } else {
            become_flame(habits.flame, own_heat);
        }
    }
}

fn follow_power(place: vec2i, material: u32) {
    // Nothing writes the charges in this kernel, and the spread textures lack them.
    let is_live = value_at(PLANE_CHARGE, place) > RESTING_CHARGE;
    let product = select(rules.habits[material].when_dead, rules.habits[material].when_live, is_live);
    if product != material {
        own_cell = new_cell(product, variant_of(own_cell));
    }
}

fn drift(place: vec2i, material: u32) {
    if has_air() && is_kind(material, IS_LIGHT) {
        own_cell = with_speed(own_cell, min(speed_of(own_cell), 1u));
    }
    let below = place - vec2i(0, 1);
    if is_kind_at(below, IS_CONVEYOR) {
        let conveyor = material_of(old_cell(below));
        if wins(rules.habits[conveyor].odds_of_conveying) {
            own_cell = with_vx(own_cell, i32(rules.habits[conveyor].conveys * rules.habits[material].nudge));
        }
    }
}

fn gather(place: vec2i) {
    let cell = old_cell(place);
    let heat = old_value(PLANE_HEAT, place);
    let material = material_of(cell);
    own_cell = cell;
    own_heat = heat;
    own_roll = roll_word(state.keys[FOR_ACT], place);
    has_ignited = false;

    if rules.habits[material].blast_radius != 0u {
        // It waits for its turn at the end of a step.
        is_restless = true;
    } else if is_kind(material, IS_FLAME) && life_of(cell) == 1u {
        end_flame(material);
    } else {
        if is_kind(material, FEEDS_FIRE) {
            take_flame(place);
        }
        // Once a cell has become another material, it has done all that it can.
        if is_kind(material, IS_FUEL) && material_of(own_cell) == material {
            burn(place, material);
        }
        if rules.habits[material].resistance != 0u && material_of(own_cell) == material {
            follow_power(place, material);
        }
        if is_kind(material, IS_POWDER) && material_of(own_cell) == material {
            drift(place, material);
        }
    }

    is_restless |= own_cell != cell || (is_on(PLANE_HEAT) && own_heat != heat);
    if has_ignited && is_on(PLANE_HEAT) && is_kind(material, REPORTS_CHANGES) {
        own_heat |= noted_change(IGNITIONS, place, material, material);
    }
    store_cell(place, own_cell);
    store_value(PLANE_HEAT, place, own_heat);
}

@compute @workgroup_size(THREADS)
fn act(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    is_returning = true;
    gather_tile(group, thread);
}
