//! The scenes of the folder `gallery`, built into the program.

macro_rules! gallery {
    ($($name:literal),* $(,)?) => {
        /// The name of each [scene file](crate::scene), without `.toml`, and its text.
        pub const GALLERY: &[(&str, &str)] = &[$(($name, include_str!(concat!("../gallery/", $name, ".toml")))),*];
    };
}

gallery![
    "valley", "dam", "fountain", "siphon", "campfire", "candle", "chimney", "oil-fire", "forest", "kettle", "lava",
    "bomb", "circuit", "winnower",
];
