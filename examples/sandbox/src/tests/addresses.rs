//! What the address keeps, and what it does with text that nobody should have written.

use eframe::egui::{Key, pos2};

use super::player::{DESKTOP, Player};
use crate::address::MAX_BYTES;

/// Every field but `sand.gpu`. Links that people have shared look like this, so it must go on opening as it does.
const EVERYTHING: &str = include_str!("../../../../goldens/sandbox/fixtures/address-v1.txt");

#[test]
fn every_field_is_read_and_written_back() {
    let everything = EVERYTHING.split_whitespace().collect::<Vec<_>>().join("&");
    let mut player = Player::open(DESKTOP, &format!("https://example.org/lite/?{everything}#top"));
    assert!(!player.says("Failed"), "{}", player.app.title);
    assert_eq!(player.address(), everything);
    assert!(everything.len() < MAX_BYTES * 3 / 5);
}

#[test]
fn a_reload_shows_what_was_there() {
    let mut player = Player::open(DESKTOP, "");
    assert_eq!(player.address(), "seed=1");
    player.press(Key::Num2);
    player.type_seed("18446744073709551615");
    player.click("Desert");
    let slider = pos2(90.0, player.scroll_to("rivers").center().y);
    player.click_at(slider);
    player.drag(pos2(400.0, 300.0), pos2(523.0, 345.0));
    let mut reloaded = Player::open(DESKTOP, &player.address());
    assert_eq!(reloaded.word_after("region"), player.word_after("region"));
    let [first, second] = [&mut player, &mut reloaded].map(|player| {
        player.click("The config");
        std::fs::read_to_string(player.folder.path().join("lite-map-1.toml")).unwrap()
    });
    assert!(first == second && first.contains("18446744073709551615"));
}

#[test]
fn a_link_puts_the_hero_where_he_was_or_over_it_if_that_is_rock() {
    let hero_of = |link: &str| {
        let address = Player::open(DESKTOP, &format!("sand.paused=1&sand.hero={link}")).address();
        let place = address.split_once("sand.hero=").unwrap().1.split('&').next().unwrap().to_owned();
        let (x, y) = place.split_once(',').unwrap();
        [x, y].map(|cells| cells.parse::<i32>().unwrap())
    };
    assert_eq!(hero_of("-9000,400"), [-9000, 400]);
    assert_eq!(hero_of("499999,499999"), [499_999, 499_999]);
    let lifted = (0..6).map(|depth| hero_of(&format!("3000,{}", -300 - 70 * depth))).filter(|[_, y]| *y > -100);
    assert!(lifted.count() >= 2);
}

#[test]
fn a_bad_value_is_named_and_left_out_but_never_shown() {
    let plain = Player::open(DESKTOP, "view=noise").address();
    let names: Vec<_> = EVERYTHING.split_whitespace().map(|field| field.split_once('=').unwrap().0).collect();
    for bad in ["%3Cb%3Eowned%3C/b%3E", "NaN", "inf,inf", "1e300", "-99999999999999999999", "", "%FF%00", "1,2,3,4"] {
        for names in names[1..].chunks(32) {
            let fields: Vec<_> = names.iter().map(|name| format!("{name}={bad}")).collect();
            let mut player = Player::open(DESKTOP, &format!("view=noise&other=1&{}", fields.join("&")));
            assert!(names.iter().all(|name| player.says(&format!("{name}: "))), "{bad}: {}", player.app.title);
            assert!(!player.says("owned") && player.address() == plain, "{bad}");
        }
    }
    let mut player = Player::open(DESKTOP, &format!("seed=5&{}", "x".repeat(MAX_BYTES)));
    assert!(player.says("at most 2048 characters") && player.address() == "seed=1");
    let mut player = Player::open(DESKTOP, "seed=5&format=2");
    assert!(player.says("newer format") && player.address() == "seed=1");
}

#[test]
fn the_ends_of_every_range_open() {
    let map = |size, low, high| {
        let amounts = ["mountains", "erosion", "rivers", "plains", "dunes", "mesas", "fjords", "volcanoes"];
        let amounts = amounts.map(|name| format!("map.{name}={high}")).join("&");
        format!("view=map&map.size={size}&map.land={low}&map.at=2e9,-2e9&map.scale=0.0625&{amounts}")
    };
    let noise =
        |rest| format!("view=noise&noise.at=-2e9,2e9&noise.scale=22&noise.octaves=10&noise.lacunarity=3&{rest}");
    for link in [
        map(2000, -1, 0),
        map(100_000, 1, 2),
        noise("noise.frequency=0.5&noise.gain=1&noise.warp=200"),
        noise("noise.frequency=0.0005&noise.gain=0&noise.period=1&noise.kind=cellular&noise.fractal=slope-damped"),
    ] {
        let mut player = Player::open(eframe::egui::vec2(520.0, 200.0), &link);
        player.wait_for("showing");
        assert!(!player.says("Failed") || player.says("left out (noise.*: "), "{}", player.app.title);
    }
}
